type: FlightStop
description: One end of a flight's leg.
fields:
  airport:
    is: Airport
    description: The airport's IATA code.
    heading: true
    label: [Airport]
  city:
    is: Text
    description: The city that the airport serves.
    label: [City, Departs, Arrives, From, To, Origin, Destination]
    # The words before the airport's code in "Denver, CO (DEN)"; a code alone is too short.
    match: '^(?<value>\p{L}[^()\d:]{2,}?[\p{L}.])\s*(?:\(|$)'
  terminal:
    is: Text
    description: The terminal's name or number.
    label: [Terminal, Term]
    match: &code '^(?<value>\p{L}{0,2}[- ]?\d{1,3}\p{L}?|\p{L}|North|South|East|West|Main|International|Domestic)(?![\p{L}\d:/])'
  gate:
    is: Text
    description: The gate, as printed.
    label: [Gate]
    match: *code
  scheduled:
    is: Moment
    description: The time in the timetable.
    label: [Scheduled, Scheduled time, Sched, Planned, Timetable, STD, STA]
  estimated:
    is: Moment
    description: The time now expected.
    label: [Estimated, Estimated time, Expected, ETD, ETA]
    within: 5
  actual:
    is: Moment
    description: The time at which it happened.
    label: [Actual, Actual time, Departed, Arrived, Landed, ATD, ATA]
    within: 5
  weather:
    description: The weather at this end.
    ask: weather
    with: { location: '{{ city ? city : airport }}' }
