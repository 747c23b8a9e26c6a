<?xml version="1.0"?>
<!-- Two buoys race outward, and each leaves a row of surf that rolls down the screen. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <fire>
          <direction type="absolute">84</direction>
          <speed>5</speed>
          <bulletRef label="buoy"><param>$rand*5</param><param>9</param></bulletRef>
        </fire>
        <fire>
          <direction type="absolute">276</direction>
          <speed>5</speed>
          <bulletRef label="buoy"><param>$rand*5</param><param>-9</param></bulletRef>
        </fire>
        <wait>58-22*$rank</wait>
        <fire>
          <direction type="absolute">84</direction>
          <speed>5</speed>
          <bulletRef label="buoy"><param>$rand*5</param><param>-9</param></bulletRef>
        </fire>
        <fire>
          <direction type="absolute">276</direction>
          <speed>5</speed>
          <bulletRef label="buoy"><param>$rand*5</param><param>9</param></bulletRef>
        </fire>
        <wait>58-22*$rank</wait>
      </action>
    </repeat>
  </action>
  <bullet label="buoy">
    <action>
      <wait>1+$1</wait>
      <repeat>
        <times>9</times>
        <action>
          <repeat>
            <times>2+3*$rank</times>
            <action>
              <fire>
                <direction type="absolute">180+$2</direction>
                <speed>0.1</speed>
                <bulletRef label="surf"/>
              </fire>
              <wait>2</wait>
            </action>
          </repeat>
          <wait>12-7*$rank</wait>
        </action>
      </repeat>
    </action>
  </bullet>
  <bullet label="surf">
    <action>
      <wait>20</wait>
      <changeSpeed><speed>1.2+.7*$rank</speed><term>70</term></changeSpeed>
    </action>
  </bullet>
</bulletml>
