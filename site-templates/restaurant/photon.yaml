type: Restaurant
credit: Photon by komoot; data © OpenStreetMap contributors, ODbL
upstream: openstreetmap
robots: false
cacheFor: 1d
let:
  place: { ask: place, with: { name: '{{ near }}' } }
# It knows no cuisines.
when: $not($exists(cuisine))
url: https://photon.komoot.io/api
params:
  # It searches names only, so a list has no "q".
  q: '{{ name }}'
  include: osm.amenity.restaurant
  lat: '{{ place.latitude }}'
  lon: '{{ place.longitude }}'
  # About 15 km each way.
  bbox: '{{ place.$join([longitude - 0.2, latitude - 0.14, longitude + 0.2, latitude + 0.14].$string($round($, 4)), ",") }}'
  limit: 50
data: |
  reply.features.properties[name and (osm_value = "restaurant" or $exists($$.name))].{
    "name": name,
    "address": street ? {
      "street": $join($table("number-first", countrycode) ? [housenumber, street] : [street, housenumber], " "),
      "city": city, "region": state, "postalCode": postcode, "country": countrycode
    }
  }
examples:
  - args: { name: Copper Kettle, near: 'Cambridge, UK' }
    replies:
      https://geocoding-api.open-meteo.com/v1/search: ../place/examples/open-meteo-cambridge.json
      https://photon.komoot.io/api?include=osm.amenity.restaurant: examples/photon.json
    expect: { name: The Copper Kettle Fryer, address: { street: 12 Mill Road, postalCode: CB1 2AD, country: GB } }
