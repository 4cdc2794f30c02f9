# Which of a schema.org type's properties become fields. A type inherits about a hundred, and few pages have a tenth of them.
# A type that is listed has the properties of its line. Any other has those of its nearest listed ancestors, and its own.
# The first property names the thing.

types:
  Thing: [name, description, image, url]
  CreativeWork: [name, description, author, datePublished, publisher, image, url]
  Article: [headline, description, author, datePublished, dateModified, publisher, articleSection, articleBody, image, url]
  SocialMediaPosting: [headline, description, author, datePublished, dateModified, articleBody, image, url]
  Book: [name, description, author, publisher, datePublished, isbn, numberOfPages, bookFormat, inLanguage, genre, offers, aggregateRating, image, url]
  Recipe: [name, description, author, recipeIngredient, recipeInstructions, prepTime, cookTime, totalTime, recipeYield, recipeCuisine, recipeCategory, nutrition, aggregateRating, datePublished, image, url]
  HowTo: [name, description, author, step, totalTime, datePublished, image, url]
  Movie: [name, description, director, actor, genre, datePublished, duration, contentRating, aggregateRating, image, url]
  TVSeries: [name, description, director, actor, genre, startDate, numberOfSeasons, numberOfEpisodes, aggregateRating, image, url]
  MusicAlbum: [name, byArtist, datePublished, genre, numTracks, image, url]
  MusicRecording: [name, byArtist, inAlbum, duration, datePublished, genre, url]
  VideoObject: [name, description, author, uploadDate, duration, thumbnailUrl, contentUrl, url]
  SoftwareApplication: [name, description, author, softwareVersion, operatingSystem, applicationCategory, license, dateModified, offers, aggregateRating, image, url]
  VideoGame: [name, description, author, publisher, datePublished, genre, gamePlatform, offers, aggregateRating, image, url]
  Course: [name, description, provider, courseCode, educationalLevel, inLanguage, offers, aggregateRating, url]
  Review: [name, author, datePublished, reviewBody, reviewRating, itemReviewed, url]
  Comment: [text, author, datePublished, upvoteCount, url]
  Question: [name, text, author, dateCreated, acceptedAnswer, answerCount, upvoteCount, url]
  Dataset: [name, description, creator, publisher, license, datePublished, dateModified, keywords, url]
  RealEstateListing: [name, description, datePosted, offers, image, url]
  JobPosting: [title, description, hiringOrganization, jobLocation, baseSalary, employmentType, datePosted, validThrough, url]
  Product: [name, description, brand, sku, gtin, mpn, offers, aggregateRating, image, url]
  Vehicle: [name, description, brand, model, vehicleModelDate, mileageFromOdometer, fuelType, vehicleTransmission, vehicleEngine, bodyType, color, vehicleIdentificationNumber, offers, image, url]
  Offer: [name, price, priceCurrency, availability, seller, url]
  Service: [name, description, provider, areaServed, offers, aggregateRating, url]
  Event: [name, description, startDate, endDate, doorTime, location, performer, organizer, offers, image, url]
  Person: [name, description, jobTitle, worksFor, email, telephone, birthDate, image, url]
  Organization: [name, description, address, telephone, faxNumber, email, foundingDate, logo, url]
  Place: [name, description, address, telephone, geo, image, url]
  LocalBusiness: [name, description, address, telephone, faxNumber, email, openingHours, priceRange, geo, aggregateRating, image, url]
  FoodEstablishment: [name, description, address, telephone, servesCuisine, openingHours, priceRange, geo, aggregateRating, image, url]
  LodgingBusiness: [name, description, address, telephone, checkinTime, checkoutTime, priceRange, geo, aggregateRating, image, url]
  Accommodation: [name, description, address, floorSize, numberOfRooms, numberOfBedrooms, numberOfBathroomsTotal, yearBuilt, image, url]

# Properties that hold a record, with the fields that it has.
records:
  offers: [price, priceCurrency, availability]
  aggregateRating: [ratingValue, reviewCount]
  reviewRating: [ratingValue]
  nutrition: [calories]
  geo: [latitude, longitude]

# Keys of a field, where the property's name and range do not tell them.
# Every field is "stated", but for those that a page's embedded data often has out of date.
fields:
  author: { list: true }
  datePublished: { label: [Date published, Published, Released, Date] }
  actor: { list: true }
  performer: { list: true }
  genre: { list: true }
  keywords: { list: true }
  step: { list: true }
  recipeIngredient: { list: true }
  recipeInstructions: { list: true }
  recipeCuisine: { list: true }
  servesCuisine: { list: true }
  openingHours: { list: true }
  recipeYield: { is: Int }
  yearBuilt: { is: Int }
  calories: { is: Number }
  latitude: { is: Number }
  longitude: { is: Number }
  price: { is: Number, readAs: Money, stated: false }
  priceCurrency: { is: Text, readAs: price.currency, label: [] }
  ratingValue: { is: Number, readAs: Rating }
  startDate: { is: Text, readAs: Date.instant, label: [Start date, Date] }
  endDate: { is: Text, readAs: Date.instant }
  doorTime: { is: Text, readAs: Moment.time }
  gtin: { is: Text }
  license: { is: Text }
  bookFormat: { is: Text }
  location: { is: Text }
  jobLocation: { is: Text, label: [Location, Job location] }
  availability: { values: [InStock, OutOfStock, PreOrder], stated: false }
