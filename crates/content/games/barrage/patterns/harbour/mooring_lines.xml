<?xml version="1.0"?>
<!-- Ropes of needles lash out on both sides of a player, and then straight at them. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <actionRef label="rope"><param>-26</param></actionRef>
        <actionRef label="rope"><param>26</param></actionRef>
        <wait>20</wait>
        <actionRef label="rope"><param>-11</param></actionRef>
        <actionRef label="rope"><param>11</param></actionRef>
        <wait>20</wait>
        <actionRef label="rope"><param>0</param></actionRef>
        <actionRef label="rope"><param>-44</param></actionRef>
        <actionRef label="rope"><param>44</param></actionRef>
        <wait>115-80*$rank</wait>
      </action>
    </repeat>
  </action>
  <action label="rope">
    <fire><direction type="aim">$1</direction><speed>1.1+.6*$rank</speed><bullet/></fire>
    <repeat>
      <times>3+10*$rank</times>
      <action>
        <fire><direction type="sequence">0</direction><speed type="sequence">0.22</speed><bullet/></fire>
      </action>
    </repeat>
  </action>
</bulletml>
