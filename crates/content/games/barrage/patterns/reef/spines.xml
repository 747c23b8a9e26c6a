<?xml version="1.0"?>
<!-- Each spine is a row of needles behind a bright tip. -->
<bulletml type="vertical">
  <action label="top">
    <fire><direction type="aim">0</direction><speed>1.9</speed><bulletRef label="tip"/></fire>
    <repeat>
      <times>floor(5+14*$rank)-1</times>
      <action>
        <fire><direction type="sequence">360/floor(5+14*$rank)</direction><speed>1.9</speed><bulletRef label="tip"/></fire>
      </action>
    </repeat>
  </action>
  <bullet label="tip">
    <action>
      <fire><direction type="relative">0</direction><speed>1.7</speed><bullet/></fire>
      <fire><direction type="relative">0</direction><speed>1.5</speed><bullet/></fire>
      <fire><direction type="relative">0</direction><speed>1.3</speed><bullet/></fire>
    </action>
  </bullet>
</bulletml>
