<?xml version="1.0"?>
<!-- Each gun throws wedges of shot, in a fan that depends on its place along the hull. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <actionRef label="wedge"><param>180+(2.5-$slot)*17+$rand*12-6</param></actionRef>
        <actionRef label="wedge"><param>180+(2.5-$slot)*50+$rand*12-6</param></actionRef>
        <wait>200</wait>
      </action>
    </repeat>
  </action>
  <action label="wedge">
    <fire><direction type="absolute">$1</direction><speed>1.9+.5*$rank</speed><bullet/></fire>
    <actionRef label="row"><param>$1</param><param>2</param><param>1</param></actionRef>
    <actionRef label="row"><param>$1</param><param>3</param><param>2</param></actionRef>
    <actionRef label="row"><param>$1</param><param>2+3*$rank</param><param>3</param></actionRef>
    <actionRef label="row"><param>$1</param><param>2+4*$rank</param><param>4</param></actionRef>
  </action>
  <action label="row">
    <fire><direction type="absolute">$1-(floor($2)-1)*1.5</direction><speed>1.9+.5*$rank-.15*$3</speed><bullet/></fire>
    <repeat>
      <times>$2-1</times>
      <action>
        <fire><direction type="sequence">3</direction><speed type="sequence">0</speed><bullet/></fire>
      </action>
    </repeat>
  </action>
</bulletml>
