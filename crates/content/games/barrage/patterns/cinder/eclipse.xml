<?xml version="1.0"?>
<!-- A disc of shadow spreads and stands still, and then its halves slide across each other. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <fire>
          <direction type="absolute">$rand*360</direction>
          <speed>1</speed>
          <bulletRef label="shade"><param>1</param></bulletRef>
        </fire>
        <actionRef label="layer"><param>1.4</param><param>1</param></actionRef>
        <actionRef label="layer"><param>2</param><param>-1</param></actionRef>
        <actionRef label="layer"><param>2.6</param><param>1</param></actionRef>
        <actionRef label="layer"><param>3.2</param><param>-1</param></actionRef>
        <actionRef label="layer"><param>3.8</param><param>1</param></actionRef>
        <wait>130-50*$rank</wait>
      </action>
    </repeat>
  </action>
  <action label="layer">
    <actionRef label="ring"><param>16+40*$rank</param><param>$1</param><param>$2</param></actionRef>
  </action>
  <action label="ring">
    <repeat>
      <times>$1</times>
      <action>
        <fire>
          <direction type="sequence">360/($1-$1%1)</direction>
          <speed>$2</speed>
          <bulletRef label="shade"><param>$3</param></bulletRef>
        </fire>
      </action>
    </repeat>
  </action>
  <bullet label="shade">
    <action>
      <changeSpeed><speed>0</speed><term>70</term></changeSpeed>
      <wait>84</wait>
      <changeDirection><direction type="relative">$1*58</direction><term>1</term></changeDirection>
      <changeSpeed><speed>.9+.5*$rank</speed><term>70</term></changeSpeed>
    </action>
  </bullet>
</bulletml>
