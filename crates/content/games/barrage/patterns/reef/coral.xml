<?xml version="1.0"?>
<!-- Each shoot forks, and its branches fork twice more. -->
<bulletml type="vertical">
  <action label="top">
    <fire><direction type="absolute">180</direction><speed>2.2</speed><bulletRef label="trunk"/></fire>
    <repeat>
      <times>9999</times>
      <action>
        <actionRef label="ring"><param>4+6*$rank</param><param>2.2</param></actionRef>
        <wait>70-20*$rank</wait>
        <fire><direction type="sequence">23</direction><speed>2.2</speed><bulletRef label="trunk"/></fire>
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
          <bulletRef label="trunk"/>
        </fire>
      </action>
    </repeat>
  </action>
  <bullet label="trunk">
    <action>
      <changeSpeed><speed>0.6</speed><term>42</term></changeSpeed>
      <wait>42</wait>
      <fire><direction type="relative">-30</direction><speed>1.9</speed><bulletRef label="branch"/></fire>
      <fire><direction type="relative">30</direction><speed>1.9</speed><bulletRef label="branch"/></fire>
      <vanish/>
    </action>
  </bullet>
  <bullet label="branch">
    <action>
      <changeSpeed><speed>0.6</speed><term>42</term></changeSpeed>
      <wait>42</wait>
      <fire><direction type="relative">-24</direction><speed>1.6</speed><bulletRef label="twig"/></fire>
      <fire><direction type="relative">24</direction><speed>1.6</speed><bulletRef label="twig"/></fire>
      <vanish/>
    </action>
  </bullet>
  <bullet label="twig">
    <action>
      <changeSpeed><speed>0.6</speed><term>36</term></changeSpeed>
      <wait>36</wait>
      <fire><direction type="relative">-17</direction><speed>1+.6*$rank</speed><bullet/></fire>
      <fire><direction type="relative">17</direction><speed>1+.6*$rank</speed><bullet/></fire>
      <fire><direction type="relative">0</direction><speed>1.3+.6*$rank</speed><bullet/></fire>
      <vanish/>
    </action>
  </bullet>
</bulletml>
