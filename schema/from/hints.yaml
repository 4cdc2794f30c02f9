# What a field's name suggests, when its type comes from a JSON Schema, Zod, GraphQL SDL or schema.org.
# A name is looked up in the glossary. Its meaning, or else that meaning's kind, has a hint here.
#   is:     the value type that the field is found as
#   string: another, for a field that is a string
#   like:   a field of a shipped type, as file.field, whose "values", "looksLike", "match" and "schemaOrg" it takes
#   also:   further labels
#   stated: as in a type's file

kinds:
  price: { is: Money }
  otherAmount: { is: Money }
  rating: { is: Rating }
  count: { is: Int }
  published: { is: Date }
  updated: { is: Date }
  link: { is: Url }

meanings:
  date: { is: Date }
  time: { is: Moment }
  start: { is: Moment, also: [Time] }
  end: { is: Moment }
  doors: { is: Moment }
  scheduled: { is: Moment }
  estimated: { is: Moment }
  actual: { is: Moment }
  sunrise: { is: Moment }
  sunset: { is: Moment }
  deadline: { is: Date }
  born: { is: Date }
  joined: { is: Date }
  dueDate: { is: Date }
  hearing: { is: Date }
  availableFrom: { is: Date }
  published: { is: Date, also: [Date] }
  year: { is: Text }
  yearBuilt: { is: Text }

  address: { is: Address }
  phone: { is: Phone }
  mobile: { is: Phone }
  fax: { is: Phone }
  email: { is: Email }
  website: { is: Url }
  image: { is: Image, stated: true }
  link: { stated: true }
  description: { stated: true }
  summary: { stated: true }
  content: { stated: true }
  isbn: { also: [ISBN-13] }
  votes: { also: [Reviews] }
  flightNumber: { is: FlightNumber }
  author: { also: [By] }
  artist: { also: [By] }

  # These are as often words as they are figures or links.
  priceRange: { string: Text }
  salary: { string: Text }
  discount: { string: Text }
  shipping: { string: Text }
  amount: { string: Text }
  total: { string: Text }
  details: { is: Text }
  minutes: { is: Text }
  agenda: { is: Text }

  duration: { is: Duration }
  runtime: { is: Duration }
  readingTime: { is: Duration }
  prepTime: { is: Duration }
  cookTime: { is: Duration }
  restTime: { is: Duration }
  totalTime: { is: Duration, also: [Total] }
  delay: { is: Duration }
  weight: { is: Mass }
  height: { is: Length }
  width: { is: Length }
  distance: { is: Length }
  mileage: { is: Length }
  altitude: { is: Length }
  visibility: { is: Length }
  floorArea: { is: Area }
  plotArea: { is: Area }
  temperature: { is: Temperature }
  feelsLike: { is: Temperature }
  dewPoint: { is: Temperature }
  speed: { is: Speed }
  windSpeed: { is: Speed }
  windGust: { is: Speed }
  pressure: { is: Pressure }
  humidity: { is: Percent }
  chanceOfRain: { is: Percent }

  price: { like: product.price, also: [Admission] }
  sku: { like: product.sku }
  availability: { like: product.availability }
  ingredients: { like: recipe.ingredients }

# Names that the glossary lacks, since no page prints them as a label, and the label that each stands for.
names:
  in stock: Availability
  available: Availability
  fee: Price
  href: Link
  img: Image
  logo: Image
  cover: Image
  timestamp: Published
  pub date: Published
  datetime: Time
  desc: Description
  address line 1: Street
  address 1: Street
  line 1: Street

# Units at the end of a name, or after "in" in a description.
units:
  Duration: { S: [seconds, secs, sec], MIN: [minutes, mins], H: [hours, hrs] }
  Mass: { G: [grams, g], KG: [kg, kilograms], LB: [lb, lbs], OZ: [oz, ounces] }
  Length:
    { MM: [mm], CM: [cm], M: [m, metres, meters], KM: [km, kilometres, kilometers], IN: [inches], FT: [ft, feet], MI: [miles, mi] }
  Area: { SQM: [sqm, sq m, m 2, square metres, square meters], SQFT: [sqft, sq ft, square feet, square footage] }
  Volume: { ML: [ml], L: [litres, liters] }
  Temperature: { C: [c, celsius], F: [f, fahrenheit] }
  Speed: { KMH: [kmh, kph], MPH: [mph], KN: [knots] }
  Pressure: { HPA: [hpa] }
  Money: { USD: [usd], EUR: [eur, euros], GBP: [gbp], CHF: [chf], JPY: [jpy], CAD: [cad], AUD: [aud], INR: [inr], BRL: [brl], SEK: [sek], PLN: [pln] }
