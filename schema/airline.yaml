type: Airline
description: An airline and its codes.
schemaOrg: [Airline]
queries:
  airlines:
    description: The airlines that have an IATA or ICAO code, such as "LH" or "DLH". Several may share an IATA code.
    args: { code: Text! }
    list: true
identity: [[icao], [name, iata, 'icao?']]
needsAny: [[iata], [icao]]
freshFor: 21d
fields:
  name:
    is: Text
    description: What the airline is called.
    heading: true
    required: true
  iata:
    is: Text
    description: The two characters that its flight numbers start with.
    label: [IATA, IATA code]
    schemaOrg: iataCode
    match: '\b[A-Z\d]{2}\b'
  icao:
    is: Text
    description: The three letters that its callsigns start with.
    label: [ICAO, ICAO code]
    match: '\b[A-Z]{3}\b'
