<?xml version="1.0"?>
<!-- Moves a craft: it dives, hangs while it takes aim, and charges. -->
<bulletml type="vertical">
  <action label="top">
    <changeSpeed><speed>0.3</speed><term>55</term></changeSpeed>
    <wait>70</wait>
    <changeDirection><direction type="aim">0</direction><term>12</term></changeDirection>
    <wait>12</wait>
    <changeSpeed><speed>3.5+2*$rank</speed><term>35</term></changeSpeed>
  </action>
</bulletml>
