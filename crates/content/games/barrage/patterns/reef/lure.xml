<?xml version="1.0"?>
<!-- Lanterns circle the fish, shedding motes that drift and then make off. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <actionRef label="lanterns"><param>1</param></actionRef>
        <wait>170</wait>
        <actionRef label="lanterns"><param>-1</param></actionRef>
        <wait>170</wait>
      </action>
    </repeat>
  </action>
  <action label="lanterns">
    <fire>
      <direction type="absolute">$rand*360</direction>
      <speed>2.2</speed>
      <bulletRef label="lantern"><param>$1</param></bulletRef>
    </fire>
    <repeat>
      <times>3</times>
      <action>
        <fire>
          <direction type="sequence">90</direction>
          <speed>2.2</speed>
          <bulletRef label="lantern"><param>$1</param></bulletRef>
        </fire>
      </action>
    </repeat>
  </action>
  <bullet label="lantern">
    <action>
      <changeDirection><direction type="sequence">$1*1.9</direction><term>150</term></changeDirection>
      <repeat>
        <times>150/(9-6*$rank)</times>
        <action>
          <fire>
            <direction type="relative">$1*-80</direction>
            <speed>0.15</speed>
            <bulletRef label="mote"/>
          </fire>
          <wait>9-6*$rank</wait>
        </action>
      </repeat>
      <vanish/>
    </action>
  </bullet>
  <bullet label="mote">
    <action>
      <wait>45</wait>
      <changeSpeed><speed>1.2+.7*$rank</speed><term>80</term></changeSpeed>
    </action>
  </bullet>
</bulletml>
