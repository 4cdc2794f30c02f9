type: Flight
description: One numbered flight, with each of its legs.
schemaOrg: [Flight]
queries:
  flight:
    description: A flight by its number, such as "LH400", today or on a given date.
    args: { number: FlightNumber!, date: Date }
    matches: { number: number }
needsAny:
  - [legs.departure.airport]
  - [legs.arrival.airport]
  - [legs.departure.scheduled]
  - [legs.arrival.scheduled]
  - [position.latitude, position.longitude]
freshFor: 10m
fields:
  number:
    is: FlightNumber
    description: The airline's code and the flight's number.
    heading: true
    label: [Flight, Flight number, Flight no]
    schemaOrg: flightNumber
  airline:
    is: Text
    description: The airline's name.
    label: [Airline, Carrier, Operated by]
    schemaOrg: [provider.name, airline.name]
  position:
    description: Where the aircraft is now.
    label: [Position, Live position]
    fields:
      latitude:
        is: Number
        description: Degrees north.
        label: [Latitude, Lat]
        within: 0.5
      longitude:
        is: Number
        description: Degrees east.
        label: [Longitude, Lon, Lng]
        within: 0.5
      altitude:
        is: Length
        description: Height above sea level.
        label: [Altitude]
        within: 600
      speed:
        is: Speed
        description: Speed over the ground.
        label: [Ground speed, Speed]
        within: 50
      onGround:
        is: Boolean
        description: Whether the aircraft is on the ground.
        label: [On ground, On the ground]
  legs:
    description: Each hop from one airport to the next, in order.
    list: true
    label: [Legs, Leg, Segment, Itinerary, Route]
    # An airport's own board may know only its end of a leg.
    identity: [['departure.airport?', 'arrival.airport?'], [departure.city, arrival.city]]
    fields:
      status:
        is: Text
        description: How far the leg has come.
        label: [Status, Flight status, Remarks]
        values:
          SCHEDULED: [Scheduled, On time, Planned, Geplant, Planmäßig, Pünktlich, Prévu, À l'heure, Programado, En hora, In orario, Op tijd]
          BOARDING: [Boarding, Gate open, Go to gate, Final call, Last call, Gate closing, Gate closed, Einsteigen, Embarquement, Embarque, Imbarco]
          IN_FLIGHT: [In flight, In air, In the air, En route, Airborne, Departed, Gestartet, Abgeflogen, En vol, Décollé, En vuelo, In volo, Partito, Vertrokken]
          ARRIVED: [Arrived, Landed, Gelandet, Angekommen, Arrivé, Atterri, Aterrizado, Atterrato, Geland, Landet, Landat]
          DELAYED: [Delayed, Verspätet, Retardé, Retrasado, In ritardo, Atrasado, Vertraagd, Forsinket, Försenad, Opóźniony]
          DIVERTED: [Diverted, Umgeleitet, Dérouté, Desviado, Dirottato, Uitgeweken]
          CANCELLED: [Cancelled, Canceled, Annulliert, Gestrichen, Annulé, Cancelado, Cancellato, Geannuleerd, Aflyst, Inställd, Odwołany]
      departure:
        is: FlightStop
        description: Where and when the leg begins.
        label: [Departure, Departs, Depart, Departing, Departed, Leaves, From, Origin, STD, ETD, ATD]
      arrival:
        is: FlightStop
        description: Where and when the leg ends.
        label: [Arrival, Arrives, Arrive, Arriving, Arrived, To, Destination, STA, ETA, ATA]
