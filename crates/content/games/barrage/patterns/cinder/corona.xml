<?xml version="1.0"?>
<!-- Two wheels of rays turn against each other. Each ray is a string, so the lanes stay wide. -->
<bulletml type="vertical">
  <action label="top1">
    <fire><direction type="absolute">0</direction><speed>1</speed><bullet/></fire>
    <repeat>
      <times>9999</times>
      <action>
        <actionRef label="wheel"><param>7+12*$rank</param></actionRef>
        <fire><direction type="sequence">6.5</direction><speed>1</speed><bullet/></fire>
        <wait>22</wait>
      </action>
    </repeat>
  </action>
  <action label="top2">
    <fire><direction type="absolute">0</direction><speed>1</speed><bulletRef label="cool"/></fire>
    <repeat>
      <times>9999</times>
      <action>
        <wait>11</wait>
        <actionRef label="counterwheel"><param>7+12*$rank</param></actionRef>
        <fire><direction type="sequence">-6.5</direction><speed>1</speed><bulletRef label="cool"/></fire>
        <wait>11</wait>
      </action>
    </repeat>
  </action>
  <action label="wheel">
    <repeat>
      <times>$1</times>
      <action>
        <fire><direction type="sequence">360/($1-$1%1)</direction><speed>1</speed><bullet/></fire>
        <repeat>
          <times>3</times>
          <action>
            <fire><direction type="sequence">0</direction><speed type="sequence">0.035</speed><bullet/></fire>
          </action>
        </repeat>
      </action>
    </repeat>
  </action>
  <action label="counterwheel">
    <repeat>
      <times>$1</times>
      <action>
        <fire>
          <direction type="sequence">360/($1-$1%1)</direction>
          <speed>1</speed>
          <bulletRef label="cool"/>
        </fire>
        <repeat>
          <times>3</times>
          <action>
            <fire>
              <direction type="sequence">0</direction>
              <speed type="sequence">0.035</speed>
              <bulletRef label="cool"/>
            </fire>
          </action>
        </repeat>
      </action>
    </repeat>
  </action>
  <bullet label="cool"/>
</bulletml>
