# Nominatim may be used only by a developer's informed choice. Read its policy first:
# https://operations.osmfoundation.org/policies/nominatim/
# To turn it on, write "enabled: true" in site-templates/restaurant/nominatim.yaml in your own folder.
type: Restaurant
enabled: false
credit: Nominatim; data © OpenStreetMap contributors, ODbL
upstream: openstreetmap
robots: false
rate: 1/s
cacheFor: 7d
url: https://nominatim.openstreetmap.org/search
params:
  q: '{{ name ? name & ", " & near : "restaurant in " & near }}'
  format: jsonv2
  addressdetails: 1
  extratags: 1
  limit: 40
data: |
  reply[category = "amenity" and type = "restaurant" and name and (extratags.cuisine or $not($exists($$.cuisine)))].{
    "name": name,
    "address": address[road].{
      "street": $join($table("number-first", $uppercase(country_code)) ? [house_number, road] : [road, house_number], " "),
      "city": city ?? town ?? village, "region": state, "postalCode": postcode, "country": $uppercase(country_code)
    },
    "phone": extratags.$substringBefore(phone ?? `contact:phone`, ";"),
    "cuisine": $split($replace(extratags.cuisine, "_", " "), ";"),
    "hours": extratags.opening_hours,
    "website": extratags.$substringBefore(website ?? `contact:website`, ";")
  }
examples:
  - args: { near: Cambridge }
    replies: { 'https://nominatim.openstreetmap.org/search?q=restaurant in Cambridge': examples/nominatim.json }
    expect:
      - { name: The Copper Kettle Fryer, address: { street: 12 Mill Road, country: GB }, cuisine: [fish and chips, british] }
