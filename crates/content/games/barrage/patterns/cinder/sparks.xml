<?xml version="1.0"?>
<!-- One hammer blow: three fans of sparks fly up, slow, and fall. -->
<bulletml type="vertical">
  <action label="top">
    <actionRef label="fan"><param>floor(6+10*$rank)</param><param>4.4</param><param>$rand</param></actionRef>
    <actionRef label="fan"><param>floor(4+7*$rank)</param><param>3.2</param><param>$rand</param></actionRef>
    <actionRef label="fan"><param>floor(2+4*$rank)</param><param>2</param><param>$rand</param></actionRef>
  </action>
  <action label="fan">
    <fire>
      <direction type="absolute">-120+20*$3</direction>
      <speed>$2</speed>
      <bulletRef label="spark"/>
    </fire>
    <repeat>
      <times>$1</times>
      <action>
        <fire><direction type="sequence">220/$1</direction><speed>$2</speed><bulletRef label="spark"/></fire>
        <fire><direction type="sequence">0</direction><speed>$2-0.08</speed><bulletRef label="tail"><param>0.06</param></bulletRef></fire>
        <fire><direction type="sequence">0</direction><speed>$2-0.16</speed><bulletRef label="tail"><param>0.11</param></bulletRef></fire>
        <fire><direction type="sequence">0</direction><speed>$2-0.24</speed><bulletRef label="tail"><param>0.16</param></bulletRef></fire>
      </action>
    </repeat>
  </action>
  <bullet label="spark"><actionRef label="fall"><param>0</param></actionRef></bullet>
  <bullet label="tail"><actionRef label="fall"><param>$1</param></actionRef></bullet>
  <action label="fall">
    <changeSpeed><speed>0.2</speed><term>80</term></changeSpeed>
    <accel><vertical>1.4+.6*$rank-$1</vertical><term>90</term></accel>
  </action>
</bulletml>
