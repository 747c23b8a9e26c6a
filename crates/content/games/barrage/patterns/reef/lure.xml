<?xml version="1.0"?>
<!-- Lanterns circle the fish, shedding motes that hang and then make off. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <actionRef label="lanterns"><param>1</param></actionRef>
        <wait>130</wait>
        <actionRef label="lanterns"><param>-1</param></actionRef>
        <wait>130</wait>
      </action>
    </repeat>
  </action>
  <action label="lanterns">
    <fire>
      <direction type="absolute">$rand*360</direction>
      <speed>3</speed>
      <bulletRef label="lantern"><param>$1</param></bulletRef>
    </fire>
    <repeat>
      <times>floor(4+3*$rank)-1</times>
      <action>
        <fire>
          <direction type="sequence">360/floor(4+3*$rank)</direction>
          <speed>3</speed>
          <bulletRef label="lantern"><param>$1</param></bulletRef>
        </fire>
      </action>
    </repeat>
  </action>
  <bullet label="lantern">
    <action>
      <changeDirection><direction type="sequence">$1*1.6</direction><term>150</term></changeDirection>
      <repeat>
        <times>140/(15-9*$rank)</times>
        <action>
          <fire><direction type="relative">$1*-80</direction><speed>0.1</speed><bulletRef label="mote"/></fire>
          <wait>8-5*$rank</wait>
          <fire><direction type="relative">$1*30</direction><speed>0.1</speed><bulletRef label="ember"/></fire>
          <wait>8-4*$rank</wait>
        </action>
      </repeat>
      <vanish/>
    </action>
  </bullet>
  <bullet label="mote">
    <action>
      <wait>50</wait>
      <changeSpeed><speed>1.3+.5*$rank</speed><term>80</term></changeSpeed>
    </action>
  </bullet>
  <bullet label="ember">
    <action>
      <wait>70</wait>
      <changeSpeed><speed>1+.4*$rank</speed><term>80</term></changeSpeed>
    </action>
  </bullet>
</bulletml>
