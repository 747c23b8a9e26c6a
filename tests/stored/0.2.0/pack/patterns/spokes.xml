<bulletml>
  <action label="top">
    <wait>20</wait>
    <repeat>
      <times>4 + 8*$rank</times>
      <action>
        <fire><direction type="sequence">45</direction><speed>1</speed><bullet/></fire>
      </action>
    </repeat>
  </action>
</bulletml>
