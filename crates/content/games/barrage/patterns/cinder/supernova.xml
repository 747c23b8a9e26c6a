<?xml version="1.0"?>
<!-- Slow shells of light, thousands strong. The lanes between the arms drift, and then turn back. -->
<bulletml type="vertical">
  <action label="top1">
    <fire><direction type="absolute">0</direction><speed>0.8</speed><bullet/></fire>
    <repeat>
      <times>9999</times>
      <action>
        <repeat>
          <times>4</times>
          <action>
            <actionRef label="arm"><param>1.1</param></actionRef>
          </action>
        </repeat>
        <repeat>
          <times>4</times>
          <action>
            <actionRef label="arm"><param>-1.1</param></actionRef>
          </action>
        </repeat>
      </action>
    </repeat>
  </action>
  <action label="arm">
    <repeat>
      <times>10</times>
      <action>
        <actionRef label="shell"><param>11+22*$rank</param><param>$1</param></actionRef>
      </action>
    </repeat>
    <wait>40-20*$rank</wait>
  </action>
  <action label="shell">
    <repeat>
      <times>$1</times>
      <action>
        <fire><direction type="sequence">360/($1-$1%1)</direction><speed>0.8</speed><bullet/></fire>
        <fire><direction type="sequence">0</direction><speed>0.83</speed><bulletRef label="hot"/></fire>
      </action>
    </repeat>
    <fire><direction type="sequence">$2*.5</direction><speed>0.8</speed><bullet/></fire>
    <wait>4</wait>
  </action>
  <action label="top2">
    <repeat>
      <times>9999</times>
      <action>
        <wait>150-60*$rank</wait>
        <fire><direction type="aim">0</direction><speed>1.3</speed><bulletRef label="nova"/></fire>
        <actionRef label="ring"><param>5+10*$rank</param><param>1.3</param></actionRef>
      </action>
    </repeat>
  </action>
  <action label="ring">
    <repeat>
      <times>$1</times>
      <action>
        <fire>
          <direction type="sequence">360/($1-$1%1)</direction>
          <speed>$2</speed>
          <bulletRef label="nova"/>
        </fire>
      </action>
    </repeat>
  </action>
  <bullet label="hot"/>
  <bullet label="nova"/>
</bulletml>
