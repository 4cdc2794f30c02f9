type: Restaurant
description: A place to eat.
schemaOrg: [Restaurant, FoodEstablishment, CafeOrCoffeeShop, BarOrPub, FastFoodRestaurant, Bakery, LocalBusiness]

queries:
  restaurant:
    description: One restaurant, by its name and the town that it is in.
    args: { name: Text!, near: Text! }
    matches: { name: name }
  restaurants:
    description: The restaurants in or near a town, optionally of one cuisine or with some words in their name.
    args: { near: Text!, cuisine: Text, name: Text }
    matches: { cuisine: cuisine, name: name }
    list: true

identity: [['~name', phone], ['~name', address]]
needsAny: [[address], [phone], [cuisine]]
freshFor: 7d

fields:
  name:
    description: What the restaurant is called.
    is: Text
    heading: true
    required: true
    label: [Name, Restaurant name]

  address:
    description: Where it is.
    is: Address
    label: [Address, Street address, Location, Find us, Osoite]

  phone:
    description: Its telephone number.
    is: Phone
    schemaOrg: telephone
    label: [Phone, Phone number, Telephone, Tel, Call, Call us, Reservations, Puhelin]

  cuisine:
    description: The kinds of food that it serves.
    is: Text
    list: true
    schemaOrg: servesCuisine
    label: [Cuisine, Cuisines, Cuisine type, Type of cuisine, Food type, Type of food, Category, Categories]
    suchAs: [African, American, Argentinian, Asian, Bakery, Barbecue, BBQ, Belgian, Bistro, Brazilian, British, Burgers,
             Cafe, Cajun, Californian, Caribbean, Chinese, Continental, Creole, Cuban, Czech, Deli, Dim Sum, Diner, Eclectic,
             Ethiopian, European, Fast Food, French, Fusion, Gastropub, German, Greek, Hawaiian, Indian, Indonesian,
             International, Irish, Italian, Japanese, Korean, Latin American, Lebanese, Malaysian, Mediterranean, Mexican,
             Middle Eastern, Moroccan, Pakistani, Persian, Peruvian, Pizza, Polish, Portuguese, Russian, Sandwiches,
             Scandinavian, Seafood, Southern, Southwestern, Spanish, Steakhouse, Sushi, Tapas, Tex-Mex, Thai, Turkish, Vegan,
             Vegetarian, Vietnamese]

  hours:
    description: When it is open, as printed.
    is: Text
    schemaOrg: openingHours
    label: [Hours, Opening hours, Opening times, Hours of operation, Business hours, Open]

  priceRange:
    description: What a meal costs, as printed, such as "$$" or "€20 to €35".
    is: Text
    label: [Price range, Price, Prices, Cost, Average price]

  rating:
    description: How its guests or a guide rate it.
    is: Rating
    schemaOrg: [aggregateRating, starRating]
    label: [Rating, Overall rating, Average rating, Overall, Score, Stars]

  parking:
    description: Where guests can park.
    is: Text
    label: [Parking, Parking details, Car park]

  payment:
    description: The ways to pay that it takes.
    is: Text
    list: true
    schemaOrg: paymentAccepted
    label: [Payment, Payment options, Payment methods, Credit cards, Cards accepted, Cards]

  website:
    description: Its own web site.
    is: Url
    schemaOrg: [url, sameAs]
    label: [Website, Web, Homepage, Official site]

  review:
    description: What a guide or a guest wrote about it.
    is: Text
    schemaOrg: review.reviewBody
    label: [Review, Our review, Editor's review]

  weather:
    description: The weather in its town.
    ask: weather
    with:
      # Many towns share a name, so it goes with its state, or else gives way to a "near" that says where it lies.
      location: >-
        {{ (
          $town := address.city;
          $state := address.(country in ["US", "CA", "AU"] or ($not($exists(country)) and $table("regions", $fold(region))) ? region);
          $town and $state ? $town & ", " & $state
            : $contains(args.near & "", /,|[a-z] [A-Z]{2,3}$/) ? args.near
            : $town and address.country ? $town & ", " & $replace(address.country, "CA", "Canada")
            : args.near ?? $town
        ) }}
