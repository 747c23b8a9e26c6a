<?xml version="1.0"?>
<!-- One ring after a short fuse, for mines. -->
<bulletml type="vertical">
  <action label="top">
    <wait>100</wait>
    <fire><direction type="aim">0</direction><speed>1.3+.8*$rank</speed><bullet/></fire>
    <actionRef label="ring"><param>8+20*$rank</param><param>1.3+.8*$rank</param></actionRef>
  </action>
  <action label="ring">
    <repeat>
      <times>$1</times>
      <action>
        <fire><direction type="sequence">360/($1-$1%1)</direction><speed>$2</speed><bullet/></fire>
      </action>
    </repeat>
  </action>
</bulletml>
