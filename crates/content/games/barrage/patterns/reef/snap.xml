<?xml version="1.0"?>
<!-- Two jaws of teeth swing wide and close on a player. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <actionRef label="jaw"><param>1</param></actionRef>
        <actionRef label="jaw"><param>-1</param></actionRef>
        <wait>64-30*$rank</wait>
      </action>
    </repeat>
  </action>
  <action label="jaw">
    <fire>
      <direction type="aim">$1*38</direction>
      <speed>2.2</speed>
      <bulletRef label="tooth"><param>$1</param></bulletRef>
    </fire>
    <repeat>
      <times>5+9*$rank</times>
      <action>
        <fire>
          <direction type="sequence">$1*(8-4*$rank)</direction>
          <speed type="sequence">0.07</speed>
          <bulletRef label="tooth"><param>$1</param></bulletRef>
        </fire>
      </action>
    </repeat>
  </action>
  <bullet label="tooth">
    <action>
      <wait>18</wait>
      <changeDirection><direction type="relative">$1*-68</direction><term>60</term></changeDirection>
    </action>
  </bullet>
</bulletml>
