# What captions on web pages can mean. Each <language>.yaml beside this file gives the words for these meanings.
#   kind:       the sort of value that the caption stands next to
#   properties: the schema.org properties and meta names that hold it, best first (for a thing, its schema.org types)
#   names:      words used for it in class names and ids, besides those in en.yaml

# General
name: { kind: title, properties: [name, og:title, dc.title], names: [heading, fullname] }
title: { kind: title, properties: [headline, name, citation_title, og:title, dc.title], names: [headline, header] }
subtitle: { kind: prose, properties: [alternativeHeadline], names: [subhead, subheadline, dek, strapline] }
description: { kind: prose, properties: [description, og:description, dc.description], names: [desc, descr, blurb] }
summary: { kind: prose, properties: [abstract, description, og:description, dc.description], names: [teaser, lead, lede, intro, standfirst] }
notes: { kind: prose, names: [footnote] }
date: { kind: start, properties: [startDate, datePublished, dc.date], names: [datetime] }
time: { kind: start, properties: [startTime, startDate], names: [datetime, hour, clock] }
year: { kind: published, properties: [copyrightYear, datePublished, vehicleModelDate, citation_year] }
duration: { kind: quantity, properties: [duration, timeRequired] }
start: { kind: start, properties: [startDate, startTime, validFrom], names: [dtstart, begin] }
end: { kind: end, properties: [endDate, endTime], names: [dtend] }
deadline: { kind: end, properties: [validThrough, applicationDeadline, expires, article:expiration_time], names: [expiry, expiration, closing] }
status: { kind: category, properties: [eventStatus, orderStatus, creativeWorkStatus], names: [badge] }
category: { kind: category, properties: [category, articleSection, recipeCategory, applicationCategory, article:section], names: [cat, rubric, kicker] }
type: { kind: category, properties: [additionalType, dc.type] }
tags: { kind: items, properties: [keywords, article:tag, citation_keywords, dc.subject], names: [tag, taglist] }
subject: { kind: title, properties: [about.name, about, dc.subject] }
language: { kind: category, properties: [inLanguage, citation_language, dc.language], names: [lang] }
number: { kind: code, properties: [identifier], names: [num, nr] }
id: { kind: code, properties: [identifier, dc.identifier], names: [uid] }
total: { kind: price, properties: [totalPrice, totalPaymentDue] }
quantity: { kind: count, properties: [orderQuantity] }
from: { kind: place, properties: [fromLocation] }
to: { kind: place, properties: [toLocation] }
by: { kind: person, properties: [author, creator], names: [byline] }
source: { kind: organisation, properties: [sourceOrganization.name, provider.name, dc.source], names: [credit] }
format: { kind: category, properties: [encodingFormat, bookFormat, musicReleaseFormat, dc.format] }
features: { kind: items, properties: [featureList], names: [bullets] }
specifications: { kind: items, properties: [additionalProperty], names: [spec, attributes] }
link: { kind: link, properties: [url, og:url], names: [href] }
details: { kind: link, properties: [url], names: [detail, more] }
image: { kind: link, properties: [image, thumbnailUrl, og:image], names: [img, pic, thumb] }
download: { kind: link, properties: [downloadUrl, contentUrl, installUrl], names: [dl] }
document: { kind: link, properties: [citation_pdf_url, encoding.contentUrl], names: [doc] }

# Places
location: { kind: place, properties: [location, jobLocation.address, contentLocation, address], names: [loc, locality] }
address: { kind: place, properties: [address, location.address], names: [addr, adr] }
street: { kind: place, properties: [address.streetAddress, streetAddress, og:street-address] }
postcode: { kind: code, properties: [address.postalCode, postalCode, og:postal-code], names: [postal] }
city: { kind: place, properties: [address.addressLocality, addressLocality, og:locality] }
district: { kind: place }
region: { kind: place, properties: [address.addressRegion, addressRegion, og:region] }
country: { kind: place, properties: [address.addressCountry, addressCountry, countryOfOrigin, og:country-name] }
latitude: { kind: quantity, properties: [geo.latitude, latitude, place:location:latitude, og:latitude] }
longitude: { kind: quantity, properties: [geo.longitude, longitude, place:location:longitude, og:longitude] }
coordinates: { kind: place, properties: [geo, geo.position], names: [geo, coords, latlng] }
timezone: { kind: code, properties: [scheduleTimezone], names: [tz] }
distance: { kind: quantity, properties: [distance, flightDistance], names: [dist] }

# People and organisations
phone: { kind: contact, properties: [telephone, contactPoint.telephone, og:phone_number] }
mobile: { kind: contact }
fax: { kind: contact, properties: [faxNumber, og:fax_number] }
email: { kind: contact, properties: [email, contactPoint.email, og:email], names: [mailto] }
website: { kind: contact, properties: [url, sameAs], names: [www] }
contact: { kind: person, properties: [contactPoint.name] }
company: { kind: organisation, properties: [hiringOrganization.name, worksFor.name, legalName], names: [org] }
department: { kind: organisation, properties: [department.name, employmentUnit.name], names: [dept] }
position: { kind: category, properties: [jobTitle, roleName] }
born: { kind: start, properties: [birthDate], names: [bday] }
age: { kind: quantity }
nationality: { kind: category, properties: [nationality] }
biography: { kind: prose, properties: [description] }

# Articles, blogs and forums
author: { kind: person, properties: [author, creator, citation_author, dc.creator, article:author], names: [byline, writer, poster, username, user, nickname] }
editor: { kind: person, properties: [editor, citation_editor] }
published: { kind: published, properties: [datePublished, datePosted, dateCreated, uploadDate, article:published_time, citation_publication_date, citation_date, dcterms.issued, dc.date], names: [pubdate, timestamp, postdate, dateline] }
updated: { kind: updated, properties: [dateModified, article:modified_time, og:updated_time, dcterms.modified], names: [lastmod, update] }
content: { kind: prose, properties: [articleBody, text], names: [entry, story, prose] }
readingTime: { kind: quantity, properties: [timeRequired] }
views: { kind: count, names: [viewcount, pageviews] }
commentCount: { kind: count, properties: [commentCount] }
likes: { kind: count, properties: [upvoteCount], names: [like, kudos] }
replies: { kind: count, properties: [answerCount, commentCount] }
startedBy: { kind: person, properties: [author], names: [starter, creator] }
lastPost: { kind: updated, names: [latest] }
posts: { kind: count }
joined: { kind: start, names: [joindate] }
message: { kind: prose, properties: [text, articleBody], names: [msg, body, content, postbody] }
username: { kind: person, properties: [author.name, alternateName, profile:username], names: [nick, poster] }
forum: { kind: category }
followers: { kind: count }
question: { kind: title, properties: [mainEntity.name] }
answer: { kind: prose, properties: [acceptedAnswer.text, suggestedAnswer.text] }

# Shops
price: { kind: price, properties: [offers.price, offers.lowPrice, price, product:price:amount, og:price:amount], names: [amount, pricing] }
oldPrice: { kind: otherAmount, properties: [product:original_price:amount], names: [old, regular, original, compare, strike, strikethrough] }
salePrice: { kind: price, properties: [product:sale_price:amount, offers.price], names: [sale, special, final, discounted] }
unitPrice: { kind: otherAmount }
discount: { kind: otherAmount, properties: [discount], names: [savings] }
shipping: { kind: otherAmount, properties: [offers.shippingDetails.shippingRate, product:shipping_cost:amount] }
currency: { kind: code, properties: [offers.priceCurrency, priceCurrency, currency, product:price:currency] }
brand: { kind: organisation, properties: [brand, manufacturer, product:brand], names: [vendor, mfr] }
model: { kind: title, properties: [model] }
sku: { kind: code, properties: [sku, offers.sku, productID, product:retailer_item_id] }
partNumber: { kind: code, properties: [mpn, product:mfr_part_no] }
gtin: { kind: code, properties: [gtin, gtin13, gtin12, gtin14, gtin8, offers.gtin13, product:ean, product:upc] }
listingId: { kind: code, properties: [identifier] }
availability: { kind: category, properties: [offers.availability, availability, product:availability, og:availability], names: [inventory, avail] }
delivery: { kind: quantity, properties: [offers.shippingDetails.deliveryTime, offers.deliveryLeadTime] }
seller: { kind: organisation, properties: [offers.seller.name, seller.name] }
condition: { kind: category, properties: [itemCondition, offers.itemCondition, product:condition] }
rating: { kind: rating, properties: [aggregateRating.ratingValue, reviewRating.ratingValue, starRating.ratingValue, ratingValue], names: [star, rate, average] }
reviewCount: { kind: count, properties: [aggregateRating.reviewCount, aggregateRating.ratingCount] }
votes: { kind: count, properties: [aggregateRating.ratingCount, upvoteCount], names: [vote] }
review: { kind: prose, properties: [review.reviewBody, reviewBody], names: [testimonial] }
pros: { kind: items, properties: [positiveNotes] }
cons: { kind: items, properties: [negativeNotes] }
colour: { kind: category, properties: [color, product:color], names: [swatch] }
size: { kind: category, properties: [size, product:size] }
weight: { kind: quantity, properties: [weight, product:weight:value] }
dimensions: { kind: quantity }
height: { kind: quantity, properties: [height] }
width: { kind: quantity, properties: [width] }
length: { kind: quantity }
material: { kind: category, properties: [material, product:material] }
warranty: { kind: quantity, properties: [offers.warranty] }
bids: { kind: count }

# Recipes
ingredients: { kind: items, properties: [recipeIngredient, ingredients], names: [ingredient] }
instructions: { kind: steps, properties: [recipeInstructions, step], names: [instruction, direction, step] }
prepTime: { kind: quantity, properties: [prepTime] }
cookTime: { kind: quantity, properties: [cookTime] }
restTime: { kind: quantity }
totalTime: { kind: quantity, properties: [totalTime] }
servings: { kind: count, properties: [recipeYield, yield] }
servingSize: { kind: quantity, properties: [nutrition.servingSize] }
difficulty: { kind: category }
cuisine: { kind: category, properties: [servesCuisine, recipeCuisine] }
dishType: { kind: category, properties: [recipeCategory] }
nutrition: { kind: items, properties: [nutrition], names: [nutrients] }
calories: { kind: quantity, properties: [nutrition.calories] }
protein: { kind: quantity, properties: [nutrition.proteinContent] }
fat: { kind: quantity, properties: [nutrition.fatContent] }
carbohydrates: { kind: quantity, properties: [nutrition.carbohydrateContent] }

# Books
publisher: { kind: organisation, properties: [publisher.name, publisher, citation_publisher, dc.publisher] }
isbn: { kind: code, properties: [isbn, workExample.isbn, book:isbn, citation_isbn] }
pages: { kind: count, properties: [numberOfPages] }
translator: { kind: person, properties: [translator] }
illustrator: { kind: person, properties: [illustrator] }
edition: { kind: code, properties: [bookEdition] }
series: { kind: title, properties: [partOfSeries.name, isPartOf.name] }
binding: { kind: category, properties: [bookFormat] }
genre: { kind: category, properties: [genre] }
originalTitle: { kind: title, properties: [translationOfWork.name, alternateName] }
contents: { kind: items, names: [toc] }

# Films, television, music, games and software
released: { kind: published, properties: [datePublished, releaseDate, releasedEvent.startDate, video:release_date, music:release_date, book:release_date], names: [release] }
director: { kind: person, properties: [director, video:director] }
screenwriter: { kind: person, properties: [video:writer] }
producer: { kind: person, properties: [producer] }
cast: { kind: person, properties: [actor, actors, video:actor] }
runtime: { kind: quantity, properties: [duration, video:duration, music:duration] }
ageRating: { kind: category, properties: [contentRating, typicalAgeRange] }
season: { kind: code, properties: [partOfSeason.seasonNumber, seasonNumber] }
episode: { kind: code, properties: [episodeNumber] }
channel: { kind: organisation, properties: [publishedOn.name, broadcastDisplayName] }
programme: { kind: title, properties: [workPerformed.name, partOfSeries.name] }
artist: { kind: person, properties: [byArtist, artist, music:musician] }
album: { kind: title, properties: [inAlbum.name, music:album] }
composer: { kind: person, properties: [composer, musicBy] }
recordLabel: { kind: organisation, properties: [recordLabel, albumRelease.recordLabel] }
tracks: { kind: items, properties: [track, tracks, music:song], names: [playlist] }
developer: { kind: organisation, properties: [author, creator, maintainer], names: [dev] }
platform: { kind: category, properties: [gamePlatform, operatingSystem] }
version: { kind: code, properties: [softwareVersion, version], names: [ver] }
licence: { kind: category, properties: [license, dc.rights] }
downloads: { kind: count }
fileSize: { kind: quantity, properties: [fileSize, contentSize] }
systemRequirements: { kind: items, properties: [softwareRequirements] }

# Jobs
jobTitle: { kind: title, properties: [title, jobTitle] }
employer: { kind: organisation, properties: [hiringOrganization.name, hiringOrganization] }
salary: { kind: price, properties: [baseSalary, estimatedSalary] }
jobType: { kind: category, properties: [employmentType] }
experience: { kind: category, properties: [experienceRequirements], names: [seniority] }
education: { kind: category, properties: [educationRequirements] }
industry: { kind: category, properties: [industry] }
requirements: { kind: steps, properties: [qualifications, coursePrerequisites] }
responsibilities: { kind: steps, properties: [responsibilities] }
benefits: { kind: items, properties: [jobBenefits] }
skills: { kind: items, properties: [skills] }

# Property
rent: { kind: price, properties: [offers.price] }
deposit: { kind: otherAmount }
serviceCharge: { kind: otherAmount }
propertyType: { kind: category, properties: [accommodationCategory] }
rooms: { kind: count, properties: [numberOfRooms] }
bedrooms: { kind: count, properties: [numberOfBedrooms] }
bathrooms: { kind: count, properties: [numberOfBathroomsTotal, numberOfFullBathrooms] }
floorArea: { kind: quantity, properties: [floorSize], names: [surface, sqm] }
plotArea: { kind: quantity, names: [lot, plot] }
floor: { kind: code, properties: [floorLevel] }
yearBuilt: { kind: published, properties: [yearBuilt] }
heating: { kind: category }
energyRating: { kind: category, properties: [hasEnergyConsumptionDetails.hasEnergyEfficiencyCategory] }
availableFrom: { kind: start, properties: [offers.availabilityStarts] }
agent: { kind: person, properties: [broker.name, offers.offeredBy.name] }

# Cars
mileage: { kind: quantity, properties: [mileageFromOdometer] }
fuel: { kind: category, properties: [fuelType, vehicleEngine.fuelType] }
transmission: { kind: category, properties: [vehicleTransmission] }
engine: { kind: category, properties: [vehicleEngine.name, vehicleEngine.engineDisplacement] }
power: { kind: quantity, properties: [vehicleEngine.enginePower] }
bodyType: { kind: category, properties: [bodyType] }
firstRegistration: { kind: published, properties: [dateVehicleFirstRegistered] }
vin: { kind: code, properties: [vehicleIdentificationNumber] }
doorCount: { kind: count, properties: [numberOfDoors] }
seats: { kind: count, properties: [vehicleSeatingCapacity, seatingCapacity] }
consumption: { kind: quantity, properties: [fuelConsumption, fuelEfficiency] }

# Events
venue: { kind: place, properties: [location.name, location] }
doors: { kind: start, properties: [doorTime] }
admission: { kind: price, properties: [offers.price, offers.lowPrice] }
tickets: { kind: link, properties: [offers.url] }
organiser: { kind: organisation, properties: [organizer.name, organizer] }
performer: { kind: person, properties: [performer], names: [headliner] }
speaker: { kind: person, properties: [performer] }

# Businesses, restaurants and hotels
openingHours: { kind: items, properties: [openingHours, openingHoursSpecification] }
priceRange: { kind: price, properties: [priceRange] }
payment: { kind: items, properties: [paymentAccepted, acceptedPaymentMethod] }
parking: { kind: category }
amenities: { kind: items, properties: [amenityFeature], names: [amenity] }
checkIn: { kind: start, properties: [checkinTime] }
checkOut: { kind: end, properties: [checkoutTime] }
founded: { kind: published, properties: [foundingDate] }
employees: { kind: count, properties: [numberOfEmployees] }

# Weather
weatherFor: { kind: place }
current: { kind: start, names: [obs, observation] }
forecast: { kind: items, names: [daily, fcst] }
today: { kind: start }
tomorrow: { kind: start }
day: { kind: start, names: [dow] }
night: { kind: start }
conditions: { kind: category, names: [wx, phrase] }
temperature: { kind: quantity, names: [degrees] }
feelsLike: { kind: quantity, names: [feels, apparent] }
dewPoint: { kind: quantity, names: [dew] }
high: { kind: quantity, names: [tmax, maxtemp] }
low: { kind: quantity, names: [tmin, mintemp] }
humidity: { kind: quantity, names: [hum] }
windSpeed: { kind: quantity }
windGust: { kind: quantity }
windDirection: { kind: quantity, names: [winddir, bearing] }
pressure: { kind: quantity, names: [baro] }
precipitation: { kind: quantity }
chanceOfRain: { kind: quantity, names: [pop] }
visibility: { kind: quantity, names: [vis] }
uvIndex: { kind: quantity, names: [uvi] }
sunrise: { kind: start }
sunset: { kind: start }

# Flights and other transport
flightNumber: { kind: code, properties: [flightNumber] }
airline: { kind: organisation, properties: [provider.name, airline.name] }
airport: { kind: place }
terminal: { kind: code }
gate: { kind: code }
departure: { kind: start, properties: [departureTime], names: [dep] }
arrival: { kind: end, properties: [arrivalTime], names: [arr, dest] }
scheduled: { kind: start }
estimated: { kind: start }
actual: { kind: start }
delay: { kind: quantity }
legs: { kind: items, properties: [subTrip, itinerary] }
aircraft: { kind: category, properties: [aircraft] }
altitude: { kind: quantity, properties: [geo.elevation, elevation], names: [alt] }
speed: { kind: quantity, properties: [speed] }
onGround: { kind: category }
iata: { kind: code, properties: [iataCode] }
icao: { kind: code, properties: [icaoCode] }
platformNumber: { kind: code, properties: [departurePlatform, arrivalPlatform] }
line: { kind: code, properties: [trainNumber, busNumber] }
stop: { kind: place }

# Courts, government and tenders
caseNumber: { kind: code, properties: [identifier], names: [docket] }
court: { kind: organisation }
judge: { kind: person }
parties: { kind: title }
plaintiff: { kind: person }
defendant: { kind: person }
counsel: { kind: person }
filed: { kind: published, properties: [dateCreated, dcterms.dateSubmitted] }
decided: { kind: published, properties: [legislationDate] }
hearing: { kind: start }
decision: { kind: category }
agenda: { kind: link }
minutes: { kind: link }
committee: { kind: organisation }
party: { kind: organisation, properties: [memberOf.name, affiliation.name] }
constituency: { kind: place }
authority: { kind: organisation }
estimatedValue: { kind: price }

# Finance and invoices
invoiceNumber: { kind: code, properties: [identifier] }
orderNumber: { kind: code, properties: [orderNumber, referencesOrder.orderNumber] }
dueDate: { kind: end, properties: [paymentDueDate] }
customer: { kind: person, properties: [customer.name] }
amount: { kind: price, properties: [amount], names: [amt] }
subtotal: { kind: otherAmount }
tax: { kind: otherAmount }
balance: { kind: otherAmount }
ticker: { kind: code, properties: [tickerSymbol] }
change: { kind: quantity, names: [delta] }
openingPrice: { kind: otherAmount }
closingPrice: { kind: otherAmount }
tradingVolume: { kind: count }
marketCap: { kind: otherAmount }

# Sport
rank: { kind: count, properties: [position] }
team: { kind: organisation, properties: [competitor.name] }
player: { kind: person, properties: [athlete] }
played: { kind: count }
won: { kind: count }
drawn: { kind: count }
lost: { kind: count }
goals: { kind: count }
points: { kind: count }
result: { kind: code }
competition: { kind: category, properties: [superEvent.name] }

# Science and courses
abstract: { kind: prose, properties: [abstract, citation_abstract, dcterms.abstract, description] }
journal: { kind: organisation, properties: [citation_journal_title, isPartOf.name] }
doi: { kind: code, properties: [citation_doi, dc.identifier] }
volume: { kind: code, properties: [volumeNumber, citation_volume] }
issue: { kind: code, properties: [issueNumber, citation_issue] }
citations: { kind: count }
institution: { kind: organisation, properties: [citation_author_institution, author.affiliation, provider.name] }
instructor: { kind: person, properties: [instructor, hasCourseInstance.instructor] }
credits: { kind: count, properties: [numberOfCredits] }
level: { kind: category, properties: [educationalLevel] }

# Things that a page can be about
article: { kind: thing, properties: [Article, NewsArticle, BlogPosting, ScholarlyArticle, TechArticle, Report] }
product: { kind: thing, properties: [Product, ProductGroup, ProductModel, IndividualProduct, SomeProducts] }
recipe: { kind: thing, properties: [Recipe] }
book: { kind: thing, properties: [Book, Audiobook] }
film: { kind: thing, properties: [Movie] }
job: { kind: thing, properties: [JobPosting] }
property: { kind: thing, properties: [RealEstateListing, Residence, Apartment, House, SingleFamilyResidence, Accommodation] }
car: { kind: thing, properties: [Car, Vehicle] }
event: { kind: thing, properties: [Event, MusicEvent, TheaterEvent, SportsEvent, BusinessEvent, EducationEvent, ExhibitionEvent, ScreeningEvent, Festival] }
restaurant: { kind: thing, properties: [Restaurant, FoodEstablishment, CafeOrCoffeeShop, BarOrPub, FastFoodRestaurant, Bakery] }
hotel: { kind: thing, properties: [Hotel, LodgingBusiness, Hostel, Motel, BedAndBreakfast, Resort] }
weather: { kind: thing }
flight: { kind: thing, properties: [Flight] }
course: { kind: thing, properties: [Course, CourseInstance] }
software: { kind: thing, properties: [SoftwareApplication, MobileApplication, WebApplication, SoftwareSourceCode] }

# Site furniture
next: { kind: furniture }
previous: { kind: furniture }
back: { kind: furniture }
home: { kind: furniture }
menu: { kind: furniture, names: [nav, navbar, breadcrumb] }
search: { kind: furniture }
sortBy: { kind: furniture }
filter: { kind: furniture, names: [facet] }
share: { kind: furniture, names: [social, sharing] }
print: { kind: furniture }
save: { kind: furniture }
reply: { kind: furniture }
quote: { kind: furniture }
report: { kind: furniture }
logIn: { kind: furniture }
register: { kind: furniture }
readMore: { kind: furniture }
related: { kind: furniture, names: [recommendations, upsell, crosssell] }
popular: { kind: furniture }
advertisement: { kind: furniture, names: [promo, banner, sponsor] }
commentsHeading: { kind: furniture }
newsletter: { kind: furniture }
followUs: { kind: furniture }
cart: { kind: furniture, names: [minicart] }
aboutUs: { kind: furniture }
privacy: { kind: furniture, names: [cookie, consent] }
terms: { kind: furniture }
