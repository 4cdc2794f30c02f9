type: Restaurant
credit: UK Food Standards Agency, Open Government Licence
# Its names are those of registered businesses, often in capitals.
trust: 0.8
robots: false
cacheFor: 1d
let:
  place: { ask: place, with: { name: '{{ near }}' } }
# It knows no cuisines.
when: place.country = "GB" and $not($exists(cuisine))
url: https://api.ratings.food.gov.uk/Establishments
headers: { x-api-version: 2, accept: application/json }
params:
  name: '{{ name }}'
  address: '{{ place.name }}'
  # Within ten miles, since a street elsewhere may bear the town's name.
  latitude: '{{ place.latitude }}'
  longitude: '{{ place.longitude }}'
  maxDistanceLimit: 10
  businessTypeId: '{{ $not($exists(name)) ? 1 }}'
  pageSize: 200
locale: en-GB
# RatingValue is about hygiene and is no diner's rating, so it is left out.
data: |
  (
    /* 1 is a restaurant, café or canteen. A pub (7843) or a takeaway (7844) counts when it is asked for by name. */
    $kinds := name ? [1, 7843, 7844] : [1];
    reply.establishments[BusinessTypeID in $kinds]^($fold(BusinessName) = $fold($$.name) ? 0 : 1).(
      $lines := [AddressLine1, AddressLine2, AddressLine3, AddressLine4].$trim()[$ != ""];
      {
        "name": BusinessName,
        /* The lines have no fixed meaning: the first may name a building, and the last a county. */
        "address": $lines ? {
          "text": $join([$lines, PostCode[$ != ""]], ", "),
          "street": [$lines[$contains($, /^\d/)], $lines[$contains($, /\b(road|street|lane|avenue|drive|way|square)\b/i)]][0],
          "city": $fold($$.place.name) in $lines.$fold($) ? $$.place.name,
          "postalCode": PostCode,
          "country": "GB"
        },
        "phone": Phone
      }
    )
  )
examples:
  - args: { near: 'Cambridge, UK' }
    replies:
      https://geocoding-api.open-meteo.com/v1/search: ../place/examples/open-meteo-cambridge.json
      https://api.ratings.food.gov.uk/Establishments?address=Cambridge: examples/fsa.json
    expect:
      - { name: The Copper Kettle Fryer, address: { street: 12 Mill Road, city: Cambridge }, phone: null, rating: null }
