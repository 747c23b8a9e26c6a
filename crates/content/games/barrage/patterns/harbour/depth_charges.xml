<?xml version="1.0"?>
<!-- Charges sink to either side, and burst into rings. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <fire>
          <direction type="absolute">115+$rand*45</direction>
          <speed>3+$rand*1.6</speed>
          <bulletRef label="charge"/>
        </fire>
        <wait>44-22*$rank</wait>
        <fire>
          <direction type="absolute">245-$rand*45</direction>
          <speed>3+$rand*1.6</speed>
          <bulletRef label="charge"/>
        </fire>
        <wait>44-22*$rank</wait>
      </action>
    </repeat>
  </action>
  <bullet label="charge">
    <action>
      <changeSpeed><speed>0.2</speed><term>85</term></changeSpeed>
      <wait>90</wait>
      <fire><direction type="absolute">$rand*360</direction><speed>1.1+.5*$rank</speed><bullet/></fire>
      <actionRef label="ring"><param>13+26*$rank</param><param>1.1+.5*$rank</param></actionRef>
      <repeat>
        <times>8+20*$rank</times>
        <action>
          <fire><direction type="sequence">360/(8+20*$rank)</direction><speed>.7+.3*$rank</speed><bullet label="spray"/></fire>
        </action>
      </repeat>
      <vanish/>
    </action>
  </bullet>
  <action label="ring">
    <repeat>
      <times>$1</times>
      <action>
        <fire><direction type="sequence">360/($1-$1%1)</direction><speed>$2</speed><bullet/></fire>
      </action>
    </repeat>
  </action>
</bulletml>
