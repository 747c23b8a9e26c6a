<?xml version="1.0"?>
<!-- Two jaws lay their teeth on either side of a player. All close at the time in $2. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <fire>
          <direction type="aim">66</direction>
          <speed>5</speed>
          <bulletRef label="jaw"><param>1</param><param>$time+105</param></bulletRef>
        </fire>
        <fire>
          <direction type="aim">-66</direction>
          <speed>5</speed>
          <bulletRef label="jaw"><param>-1</param><param>$time+105</param></bulletRef>
        </fire>
        <wait>175-75*$rank</wait>
      </action>
    </repeat>
  </action>
  <bullet label="jaw">
    <action>
      <changeDirection><direction type="sequence">$1*-1.25</direction><term>90</term></changeDirection>
      <wait>8+2*$1</wait>
      <repeat>
        <times>80/floor(12-5*$rank)</times>
        <action>
          <fire>
            <direction type="relative">$1*-90</direction>
            <speed>0.35</speed>
            <bulletRef label="tooth"><param>$2</param><param>2.4</param></bulletRef>
          </fire>
          <fire>
            <direction type="relative">$1*-97</direction>
            <speed>0.2</speed>
            <bulletRef label="tooth"><param>$2</param><param>2.1</param></bulletRef>
          </fire>
          <fire>
            <direction type="relative">$1*-83</direction>
            <speed>0.2</speed>
            <bulletRef label="tooth"><param>$2</param><param>2.1</param></bulletRef>
          </fire>
          <fire>
            <direction type="relative">$1*-90</direction>
            <speed>0.05</speed>
            <bulletRef label="tooth"><param>$2</param><param>1.8</param></bulletRef>
          </fire>
          <wait>12-5*$rank</wait>
        </action>
      </repeat>
      <vanish/>
    </action>
  </bullet>
  <bullet label="tooth">
    <action>
      <wait>$1-$time</wait>
      <changeSpeed><speed>$2*(.7+.4*$rank)</speed><term>30</term></changeSpeed>
    </action>
  </bullet>
</bulletml>
