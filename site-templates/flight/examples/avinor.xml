<?xml version="1.0" encoding="ISO-8859-1"?>
<airport name="OSL">
  <flights lastUpdate="2026-05-04T08:59:00Z">
    <flight>
      <flight_id>DY60</flight_id><schedule_time>2026-05-03T08:00:00Z</schedule_time><arr_dep>D</arr_dep><airport>TOS</airport>
      <status code="C"/>
    </flight>
    <flight>
      <flight_id>DY604</flight_id><schedule_time>2026-05-04T07:30:00Z</schedule_time><arr_dep>D</arr_dep><airport>BGO</airport>
      <gate>A9</gate>
    </flight>
    <flight>
      <flight_id>DY60</flight_id><schedule_time>2026-05-04T08:00:00Z</schedule_time><arr_dep>D</arr_dep><airport>TOS</airport>
      <gate>A4</gate><status code="D" time="2026-05-04T08:41:00Z"/><delayed>Y</delayed>
    </flight>
  </flights>
</airport>
