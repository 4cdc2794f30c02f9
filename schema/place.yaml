type: Place
description: A town or other named spot, and where it lies.
schemaOrg: [Place, City]
queries:
  place:
    description: A place by its name, with a region or country after a comma, such as "Cambridge, MA" or "Paris, France".
    args: { name: Text! }
# Many towns share a name, so two sources mean the same one only when they also put it on the same spot.
identity: [[name, latitude, longitude]]
freshFor: 30d
fields:
  name:
    is: Text
    description: What the place is called.
    heading: true
    required: true
  latitude:
    is: Number
    description: Degrees north.
    required: true
    label: [Latitude, Lat]
    schemaOrg: [geo.latitude, latitude]
    within: 0.1
  longitude:
    is: Number
    description: Degrees east.
    required: true
    label: [Longitude, Lon, Lng]
    schemaOrg: [geo.longitude, longitude]
    within: 0.1
  region:
    is: Text
    description: The state, province or other first division of its country.
    label: [Region, State, Province]
    schemaOrg: address.addressRegion
  country:
    is: Text
    description: The ISO alpha-2 code of its country.
    label: [Country code, Country]
    schemaOrg: address.addressCountry
    match: '^[A-Z]{2}$'
  timezone:
    is: Text
    description: Its IANA time zone, such as "Europe/Oslo".
    label: [Time zone, Timezone]
    match: '[A-Z]+(?:/[\w+-]+)+|UTC'
