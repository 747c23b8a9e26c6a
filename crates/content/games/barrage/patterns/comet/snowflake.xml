<?xml version="1.0"?>
<!-- A seed drifts out and grows six arms, and the arms grow twigs. The flake hangs, and then every piece flies on. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <fire>
          <direction type="absolute">135+$rand*90</direction>
          <speed>2.6+$rand*1.2</speed>
          <bulletRef label="seed"/>
        </fire>
        <wait>185-75*$rank</wait>
      </action>
    </repeat>
  </action>
  <bullet label="seed">
    <action>
      <changeSpeed><speed>0</speed><term>50</term></changeSpeed>
      <wait>50</wait>
      <fire>
        <direction type="aim">$rand*60</direction>
        <speed>0</speed>
        <bulletRef label="core"/>
      </fire>
      <repeat>
        <times>6</times>
        <action>
          <fire>
            <direction type="sequence">60</direction>
            <speed>0.9</speed>
            <bulletRef label="arm"><param>1.1</param></bulletRef>
          </fire>
          <fire>
            <direction type="sequence">0</direction>
            <speed>1.8</speed>
            <bulletRef label="branch"><param>1.3</param></bulletRef>
          </fire>
          <fire>
            <direction type="sequence">0</direction>
            <speed>2.5</speed>
            <bulletRef label="arm"><param>1.5</param></bulletRef>
          </fire>
          <fire>
            <direction type="sequence">0</direction>
            <speed>3.2</speed>
            <bulletRef label="branch"><param>1.7</param></bulletRef>
          </fire>
          <fire>
            <direction type="sequence">0</direction>
            <speed>4.1</speed>
            <bulletRef label="arm"><param>1.9</param></bulletRef>
          </fire>
        </action>
      </repeat>
      <vanish/>
    </action>
  </bullet>
  <bullet label="core">
    <action>
      <wait>100</wait>
      <vanish/>
    </action>
  </bullet>
  <bullet label="arm">
    <action>
      <changeSpeed><speed>0</speed><term>40</term></changeSpeed>
      <wait>110</wait>
      <changeSpeed><speed>$1</speed><term>50</term></changeSpeed>
    </action>
  </bullet>
  <bullet label="branch">
    <action>
      <changeSpeed><speed>0</speed><term>40</term></changeSpeed>
      <wait>40</wait>
      <fire>
        <direction type="relative">60</direction>
        <speed>0.8</speed>
        <bulletRef label="twig"><param>$1*0.8</param></bulletRef>
      </fire>
      <fire>
        <direction type="relative">60</direction>
        <speed>1.6</speed>
        <bulletRef label="twig"><param>$1*1</param></bulletRef>
      </fire>
      <fire>
        <direction type="relative">-60</direction>
        <speed>0.8</speed>
        <bulletRef label="twig"><param>$1*0.8</param></bulletRef>
      </fire>
      <fire>
        <direction type="relative">-60</direction>
        <speed>1.6</speed>
        <bulletRef label="twig"><param>$1*1</param></bulletRef>
      </fire>
      <wait>70</wait>
      <changeSpeed><speed>$1</speed><term>50</term></changeSpeed>
    </action>
  </bullet>
  <bullet label="twig">
    <action>
      <changeSpeed><speed>0</speed><term>28</term></changeSpeed>
      <wait>69</wait>
      <changeSpeed><speed>$1</speed><term>50</term></changeSpeed>
    </action>
  </bullet>
</bulletml>
