<?xml version="1.0"?>
<!-- Rings of coins spread out and hang, then each is flung at whoever is nearest. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <fire>
          <direction type="absolute">$rand*360</direction>
          <speed>2.6</speed>
          <bulletRef label="coin"/>
        </fire>
        <actionRef label="ring"><param>9+16*$rank</param><param>2.6</param></actionRef>
        <wait>62-24*$rank</wait>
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
          <bulletRef label="coin"/>
        </fire>
      </action>
    </repeat>
  </action>
  <bullet label="coin">
    <action>
      <changeSpeed><speed>0</speed><term>60</term></changeSpeed>
      <wait>66</wait>
      <fire>
        <direction type="aim">$rand*16-8</direction>
        <speed>1.7+1.3*$rank</speed>
        <bulletRef label="dart"/>
      </fire>
      <vanish/>
    </action>
  </bullet>
  <bullet label="dart"/>
</bulletml>
