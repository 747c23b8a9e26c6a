<?xml version="1.0"?>
<!-- Seven arms turn, one in each colour. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <fire>
          <direction type="sequence">360/7+9</direction>
          <speed>1.25</speed>
          <bulletRef label="red"/>
        </fire>
        <fire>
          <direction type="sequence">360/7</direction>
          <speed>1.25</speed>
          <bulletRef label="amber"/>
        </fire>
        <fire>
          <direction type="sequence">360/7</direction>
          <speed>1.25</speed>
          <bulletRef label="gold"/>
        </fire>
        <fire>
          <direction type="sequence">360/7</direction>
          <speed>1.25</speed>
          <bulletRef label="lime"/>
        </fire>
        <fire>
          <direction type="sequence">360/7</direction>
          <speed>1.25</speed>
          <bulletRef label="teal"/>
        </fire>
        <fire>
          <direction type="sequence">360/7</direction>
          <speed>1.25</speed>
          <bulletRef label="blue"/>
        </fire>
        <fire>
          <direction type="sequence">360/7</direction>
          <speed>1.25</speed>
          <bulletRef label="violet"/>
        </fire>
        <wait>15-9*$rank</wait>
      </action>
    </repeat>
  </action>
  <bullet label="red"/>
  <bullet label="amber"/>
  <bullet label="gold"/>
  <bullet label="lime"/>
  <bullet label="teal"/>
  <bullet label="blue"/>
  <bullet label="violet"/>
</bulletml>
