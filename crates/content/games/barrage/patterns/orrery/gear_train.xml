<?xml version="1.0"?>
<!-- A wheel unfolds, and then turns as it sinks. $slot is the way that it turns, and its teeth mesh with those of a wheel that turns the other way. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <fire>
          <direction type="absolute">90+if($slot+1, 0, 180/(6+2*floor(2*$rank)))</direction>
          <speed>0</speed>
          <bulletRef label="hub"/>
        </fire>
        <repeat>
          <times>(6+2*floor(2*$rank))</times>
          <action>
            <fire>
              <direction type="sequence">360/(6+2*floor(2*$rank))-5</direction>
              <speed>0</speed>
              <bulletRef label="tooth"><param>72</param><param>$slot</param></bulletRef>
            </fire>
            <fire>
              <direction type="sequence">1.5</direction>
              <speed>0</speed>
              <bulletRef label="tooth"><param>87</param><param>$slot</param></bulletRef>
            </fire>
            <fire>
              <direction type="sequence">7</direction>
              <speed>0</speed>
              <bulletRef label="tooth"><param>87</param><param>$slot</param></bulletRef>
            </fire>
            <fire>
              <direction type="sequence">1.5</direction>
              <speed>0</speed>
              <bulletRef label="tooth"><param>72</param><param>$slot</param></bulletRef>
            </fire>
            <fire>
              <direction type="sequence">-5</direction>
              <speed>0</speed>
              <bulletRef label="tooth"><param>102</param><param>$slot</param></bulletRef>
            </fire>
          </action>
        </repeat>
        <repeat>
          <times>2*(6+2*floor(2*$rank))</times>
          <action>
            <fire>
              <direction type="sequence">180/(6+2*floor(2*$rank))</direction>
              <speed>0</speed>
              <bulletRef label="rim"><param>56</param><param>$slot</param></bulletRef>
            </fire>
          </action>
        </repeat>
        <wait>290-50*$rank</wait>
      </action>
    </repeat>
  </action>
  <action label="mesh">
    <changeSpeed><speed>$1/20</speed><term>1</term></changeSpeed>
    <wait>1</wait>
    <changeSpeed><speed>0</speed><term>39</term></changeSpeed>
    <wait>40</wait>
    <changeDirection><direction type="relative">90*$2</direction><term>1</term></changeDirection>
    <wait>1</wait>
    <changeSpeed><speed>$1*0.00698</speed><term>1</term></changeSpeed>
    <changeDirection><direction type="sequence">0.4*$2</direction><term>9999</term></changeDirection>
    <accel><vertical>1</vertical><term>30</term></accel>
  </action>
  <bullet label="tooth">
    <action>
      <actionRef label="mesh"><param>$1</param><param>$2</param></actionRef>
    </action>
  </bullet>
  <bullet label="rim">
    <action>
      <actionRef label="mesh"><param>$1</param><param>$2</param></actionRef>
    </action>
  </bullet>
  <bullet label="hub">
    <action>
      <wait>42</wait>
      <accel><vertical>1</vertical><term>30</term></accel>
    </action>
  </bullet>
</bulletml>
