<?xml version="1.0"?>
<!-- Each shoot forks three times and leaves its shape behind. The whole breaks up at the time in $1. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <fire>
          <direction type="aim">0</direction>
          <speed>3</speed>
          <bulletRef label="trunk"><param>$time+135</param></bulletRef>
        </fire>
        <repeat>
          <times>floor(4+3*$rank)-1</times>
          <action>
            <fire>
              <direction type="sequence">360/floor(4+3*$rank)</direction>
              <speed>3</speed>
              <bulletRef label="trunk"><param>$time+135</param></bulletRef>
            </fire>
          </action>
        </repeat>
        <wait>185-60*$rank</wait>
      </action>
    </repeat>
  </action>
  <bullet label="trunk">
    <action>
      <repeat>
        <times>32/floor(9-4*$rank)</times>
        <action>
          <wait>floor(9-4*$rank)</wait>
          <fire>
            <direction type="relative">0</direction>
            <speed>0</speed>
            <bulletRef label="stem"><param>$1</param></bulletRef>
          </fire>
        </action>
      </repeat>
      <fire>
        <direction type="relative">-30</direction>
        <speed>2.4</speed>
        <bulletRef label="branch"><param>$1</param></bulletRef>
      </fire>
      <fire>
        <direction type="relative">30</direction>
        <speed>2.4</speed>
        <bulletRef label="branch"><param>$1</param></bulletRef>
      </fire>
      <vanish/>
    </action>
  </bullet>
  <bullet label="branch">
    <action>
      <repeat>
        <times>32/floor(9-4*$rank)</times>
        <action>
          <wait>floor(9-4*$rank)</wait>
          <fire>
            <direction type="relative">0</direction>
            <speed>0</speed>
            <bulletRef label="stem"><param>$1</param></bulletRef>
          </fire>
        </action>
      </repeat>
      <fire>
        <direction type="relative">-26</direction>
        <speed>2.2</speed>
        <bulletRef label="twig"><param>$1</param></bulletRef>
      </fire>
      <fire>
        <direction type="relative">26</direction>
        <speed>2.2</speed>
        <bulletRef label="twig"><param>$1</param></bulletRef>
      </fire>
      <vanish/>
    </action>
  </bullet>
  <bullet label="twig">
    <action>
      <repeat>
        <times>16/floor(9-4*$rank)</times>
        <action>
          <wait>floor(9-4*$rank)</wait>
          <fire>
            <direction type="relative">-50</direction>
            <speed>0</speed>
            <bulletRef label="polyp"><param>$1</param></bulletRef>
          </fire>
          <fire>
            <direction type="relative">50</direction>
            <speed>0</speed>
            <bulletRef label="polyp"><param>$1</param></bulletRef>
          </fire>
        </action>
      </repeat>
      <fire><direction type="relative">-18</direction><speed>1.2+.6*$rank</speed><bulletRef label="bud"/></fire>
      <fire><direction type="relative">18</direction><speed>1.2+.6*$rank</speed><bulletRef label="bud"/></fire>
      <vanish/>
    </action>
  </bullet>
  <bullet label="stem">
    <action>
      <wait>$1-$time</wait>
      <changeSpeed><speed>1.3+.4*$rank</speed><term>70</term></changeSpeed>
    </action>
  </bullet>
  <bullet label="polyp">
    <action>
      <wait>$1-$time</wait>
      <changeSpeed><speed>1+.3*$rank</speed><term>70</term></changeSpeed>
    </action>
  </bullet>
  <bullet label="bud"/>
</bulletml>
