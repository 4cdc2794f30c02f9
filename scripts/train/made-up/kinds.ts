// The kinds of thing that made-up list and detail pages are about.

export interface Fact {
  name: string;
  /** A key of `MAKERS` in makers.ts, and its arguments. */
  maker: string;
  args: string[];
  /** The first is the field's name in words. */
  captions: string[];
  /** A reader knows it by its look and place, with no caption. */
  evident: boolean;
}

export interface Kind {
  name: string;
  plurals: string[];
  /** Twin records that its own page may hold. */
  parties: string[];
  /** The first names the thing. */
  facts: Fact[];
}

/** A kind is `Name; plurals; parties`, then its facts. A fact is `name maker args: captions`; `!` marks it evident. */
const THINGS = `
Job; Jobs/Vacancies/Open positions
title text ~ Analyst,Senior ~ Engineer,Head of ~,~ Officer (@),Trainee ~ Assistant: Job title/Position/Role
company! firm: Employer/Organisation/Hiring company; location! town: Based in/Job location/City
salary money 22000,140000: Pay/Annual salary; posted! date: Date posted/Published; closingDate date: Apply by/Deadline
contract enum Full time,Part time,Temporary,Internship: Job type/Contract type; reference text ^^-#####: Job ID/Ref.
skills tags SQL,Excel,Budgeting,First aid,Negotiation,Python,Driving,Report writing: Key skills/Requirements

Property; Properties/Homes for sale/Listings; owner/agent
title text Detached house in @,Bright flat near @ Park,@ Cottage,Townhouse with garden - @: Property/Listing
price! money 90000,990000: Asking price/Guide price; serviceCharge money 300,4000: Annual service charge/Fees
bedrooms int 1,6,beds: Beds/No. of bedrooms; bathrooms int 1,4,baths: Baths; area number 35,320: Total area (m²)/Size
address address: Location/Property address; listed date: Added/Date listed; garden flag: Private garden

Car; Used cars/Vehicles/Stock; seller/buyer
name text 201# @ @ 1.# Sport,@ ^# Estate,@ @ Hybrid,@ ^^ #00: Vehicle/Model/Make and model
price! money 1500,48000: Cash price/Our price; monthlyPayment money 90,600: Per month/Finance from
mileage length 4000,150000,km: Odometer/Distance driven; fuel enum Petrol,Diesel,Electric: Fuel type/Engine type
colour! text Silver,Midnight blue,Red,Pearl white,Black: Exterior colour/Paint; doors int 2,5,doors: No. of doors
owners int 1,5,owners: Previous owners; features tags Sat nav,Heated seats,Tow bar,Sunroof,Alloy wheels: Equipment

Company; Companies/Register entries/Businesses
name firm: Company name/Entity/Registered name; number text 0#######,^^######: Company number/Registration no./Reg. No.
status enum Active,Dissolved,In liquidation,Dormant: Company status; incorporated date: Incorporated on/Date formed
accountsDue date: Next accounts due; address address: Registered office/Registered address; director person: Officer
employees int 2,9000,employees: Staff/Headcount; capital money 1000,900000: Share capital/Issued capital

Person; Staff/Our people/Directory
name person: Full name/Staff member; role! text Head of ~,Lecturer in ~,~ Manager,Director,~ Adviser: Position/Job title
department text ~,~ Unit: Dept./Division/Team; email email: E-mail/Email address; phone! phone: Tel./Telephone/Direct line
fax phone: Fax number; office text Room ###,@ Hall #.##: Room; languages tags French,Urdu,Polish,Welsh,Spanish: Speaks

Business; Local services/Members/Practices
name text @ Dental Care,@ Law Review,The @ Profile,@ & Sons,The @ Clinic,@ Motors,@'s Bakery: Business/Business name; phone phone: Tel/Call/Telephone
address address: Find us/Location; website url: Web/Homepage; rating rating: Customer rating/Score; owner person: Proprietor
reviews int 2,900,reviews: Review count; distance length 1,40,mi: Distance from you; accessible flag: Wheelchair access

Film; Films/Now showing/Titles
title text %,The %,% II,Return to @: Film/Movie; director person: Directed by/Dir.; writer person: Written by/Screenplay
released date: Release date/In cinemas; runtime duration 75,190: Running time/Length; rating rating: User score
budget money 900000,90000000: Production budget; boxOffice money 900000,90000000: Gross/Total gross
genres tags Drama,Comedy,Thriller,Animation,Science fiction,Romance,Crime: Genre/Categories

Album; Albums/Releases/Discography
title text %,Live at @,Songs of the %: Album/Release; artist! person: Performer/Recorded by; year! int 1961,2024: Released
label text @ Records,@ Sound: Record label; tracks int 5,24,tracks: Songs/No. of tracks; length duration 25,80: Total time
catalogueNumber text ^^^-###: Cat. No./Catalog #; format enum Vinyl,Cassette,Compact disc,Download: Media

Book; Books/Catalogue/New titles
title text %,The %,A History of ~,%: Book/Book title; author! person: Written by/Author(s); translator person: Translated by
publisher text @ Press,@ Books,@ & @: Imprint/Published by; published date: Publication date/Pub. date
pages int 90,900,pages: Page count/Extent; isbn text 978-#-####-####-#: ISBN-13; price money 5,60: RRP/List price

Paper; Publications/Papers/Preprints
title text Effects of ~ on ~ in @,Towards a theory of ~,~ and ~ revisited: Paper/Article; authors! people: Author(s)/By
journal text Journal of ~,~ Letters,@ Review: Published in/Source; doi text 10.####/^^^.#####: Identifier
submitted date: Received/Date submitted; accepted date: Date accepted; citations int 0,900,citations: Cited by/Times cited
volume int 1,90: Vol.; keywords tags ecology,inference,policy,networks,survey data,ageing,soil: Subjects/Index terms

Package; Packages/Libraries/Extensions
name slug: Package/Module; version! text #.#.#,#.1#.#: Latest version/Ver.; licence! text MIT,Apache-2.0,GPL-3.0,ISC: License
downloads int 40,900000,downloads: Weekly downloads/Installs; stars int 0,9000,stars: Stargazers; maintainer person: Owner
published date: Last publish/Released; repository url: Source code/Repo; tags tags cli,parser,http,testing,json,async: Topics

Release; Releases/Changelog/Downloads
title text Version #.#.#,@ #.1#,v#.##.# (@): Release; date! date: Release date/Released; endOfSupport date: Supported until/EOL
channel enum Stable,Beta,Nightly,Long term: Track/Release type; fixes int 1,90,fixes: Bugs fixed; author person: Released by
build text #####,^#^###: Build number; signed flag: Signature verified

Course; Courses/Modules/Programmes
title text Introduction to ~,Advanced ~,~ for Beginners,~ and ~: Course/Course title; code! text ^^^ ###,^^####: Course code
instructor person: Tutor/Taught by/Lecturer; credits int 2,60,credits: Credit points/Cr.; fee money 80,9000: Tuition/Course fee
startDate! date: Starts/Begins; endDate date: Ends; level enum Foundation,Intermediate,Postgraduate: Study level; online flag: Remote

Tender; Tenders/Contract notices/Opportunities; buyer/supplier
title text Supply of ~ equipment,~ services for @,Framework for ~ works: Notice/Contract title/Subject
reference text ^^/202#/####: Notice number/Ref. no.; value money 9000,4000000: Estimated value/Contract value
published date: Publication date/Issued; deadline date: Closing date/Submission deadline; lots int 1,12,lots: Number of lots
procedure enum Open,Restricted,Negotiated: Procedure type; region town: Place of performance/Delivery area

Event; Events/What's on/Calendar; organiser/sponsor
title text @ ~ Festival,An Evening of ~,% Live,~ Workshop: Event/Event name; date date: When/Event date
start! time: Starts/Start time/Time; doors time: Doors open; venue! text @ Hall,The @ Arms,@ Library,@ Arena: Where/Location
price money 4,120: Tickets/Admission/Cost; capacity int 20,3000,seats: Places; speaker person: Presenter/Host

Team; League table/Standings/Clubs
team text @ United,@ Rovers,@ City,Athletic @: Club/Team name; played int 20,38: P/Pld/Games; points int 9,90,pts: Pts/Total points
homeWins int 0,15: Home W; homeLosses int 0,15: Home L; awayWins int 0,15: Away W; awayLosses int 0,15: Away L
winRate percent: Win %/Pct; coach person: Manager/Head coach

Match; Fixtures/Results/Matches; home/away
title text @ v @,@ Town vs @: Match/Fixture; date date: Match date/Played on; kickOff time: KO/Start/Time
venue! text @ Park,@ Stadium,@ Road: Ground/Stadium; attendance int 200,60000: Crowd/Att.; referee person: Official/Ref
competition! text @ Cup,@ League,Friendly: Tournament/Comp.

Player; Players/Squad/Top scorers
name person: Player/Athlete; club! text @ United,@ Wanderers,FC @: Team/Current club; born date: Date of birth/DOB
position enum Goalkeeper,Defender,Midfielder,Forward: Pos./Plays as; height length 160,205,cm: Ht; birthplace town: Place of birth
seasonGoals int 0,30: Goals this season; seasonGames int 1,40: Apps this season; careerGoals int 30,200; careerGames int 90,600

Stock; Shares/Market movers/Constituents
name firm: Company/Security; symbol! text ^^^,^^^^: Ticker/Code; price! money 2,400: Last/Last price/Close
dayHigh money 2,400: Today's high; dayLow money 2,400: Today's low; yearHigh money 2,400: 52-week high; yearLow money 2,400: 52-week low
yield percent: Dividend yield/Div. yield; volume int 900,9000000: Vol./Shares traded

Loan; Mortgages/Loans/Best buys; lender/broker
name text @ Fixed Saver,@ Tracker Plus,@ Flexi #: Product/Deal; initialRate! percent: Interest rate/Rate; apr percent: APRC/Overall cost
fee money 90,2000: Product fee/Arrangement fee; maximumLoan money 50000,900000: Max. loan/Borrow up to
term int 2,35: Term (years)/Years; availableUntil date: Offer ends; portable flag: Can be moved

Town; Towns/Municipalities/Settlements
name town: Town/Municipality/Place; county text @shire,@ County,North @: District/Region; mayor person: Leader/Head of council
population int 300,900000,residents: Pop./Inhabitants/Total population; area number 2,900: Area (km²)/Land area
elevation length 2,1900,m: Altitude/Elev.; founded int 1100,1950: Established/Year founded; website url: Official website

Trail; Walks/Routes/Trails
name text @ Ridge Loop,@ to @,The @ Way: Route/Walk; distance! length 2,45,km: Length/Total distance; ascent length 40,1500,m: Climb
duration duration 35,400: Time/Estimated time; difficulty enum Easy,Moderate,Strenuous: Grade; start town: Starting point/Trailhead
rating rating: Walker rating; dogsAllowed flag: Dogs/Dog friendly

Permit; Planning applications/Permits/Decisions; applicant/agent
title text Rear extension at @ House,Change of use to ~ centre,Felling of # trees in @: Proposal/Application
reference! text 2#/#####/^^^: Application no./Case number/Ref; received date: Date received/Date filed; decided date: Decision date
status enum Pending,Approved,Refused,Withdrawn: Decision/Outcome; officer person: Case officer; ward town: Parish; fee money 50,900: Fee paid

Grant; Grants/Funded projects/Awards; funder/recipient
title text Improving ~ in @,~ for All,The % Project: Project/Project title; amount! money 2000,900000: Award/Amount awarded
totalCost money 900000,3000000: Project cost; lead person: Principal investigator/PI; startDate date: Start/From
endDate date: End/Until; programme text ~ Fund,@ Scheme: Scheme/Funding stream; progress percent: Completed

Shipment; Shipments/Sailings/Consignments; origin/destination
name text MV @ Star,@ Express,Consignment ^^#####: Vessel/Shipment; carrier! firm: Operator/Shipping line
status enum In transit,Delivered,Held at customs,Booked: Current status; trackingNumber text ^^#########: Tracking no./Waybill
pieces int 1,60,pieces: Packages/Qty; freight money 40,9000: Freight charge; booked date: Booking date; insured flag: Insurance

Ticket; Issues/Bug reports/Requests
title text Cannot save ~ report,~ page is slow after update,Add export for ~: Subject/Issue; key! text ^^^-####: ID/Issue no.
reporter person: Reported by/Opened by; assignee person: Assigned to/Owner; created! date: Opened/Date created; due date: Due date
priority enum Low,Normal,High,Critical: Severity; votes int 0,90,votes: Upvotes; labels tags bug,docs,help wanted,ui,backend: Tags

Result; Search results/Documents/Resources
title text Guide to ~,~ in @ - annual report,How to apply for ~ support,% | @: Document/Page; date date: Published/Issued
source! text @ Council,@ Institute,@ Gazette: Publisher/From; pages int 2,300,pages: Length; views int 9,90000,views: Hits
category enum Guidance,Statistics,Consultation,Press release: Type/Document type`;

/** What twin records hold. The header names the twins that it is for, and the last is for all others. */
const PARTIES = `
Side; Teams; home/away
team text @ United,@ Town: Club; score int 0,6: Goals; coach person: Manager; possession percent; shots int 2,25: Attempts

Stop; Route; origin/destination
city town: Port/Place; date date: Day; time time: Local time; terminal text Dock ##,Berth ^#: Berth

Party; Parties
name firm: Organisation; contact person: Contact person; phone phone: Telephone/Tel; email email: E-mail; address address`;

export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export function factOf(line: string): Fact {
  const [head = '', captions] = line.trim().split(': ');
  const [, name = '', mark, maker = '', args = ''] = /^(\w+)(!?) (\w+) ?(.*)$/.exec(head) ?? [];
  const spaced = name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  const words = /^(apr|doi|isbn|url)$/.test(name) ? name.toUpperCase() : capital(spaced);
  return { name, maker, args: args.split(','), captions: [words, ...(captions?.split('/') ?? [])], evident: !!mark };
}

function kindOf(text: string): Kind {
  const [head = '', ...lines] = text.trim().split('\n');
  const [name = '', plurals = '', parties] = head.split('; ');
  const facts = lines.flatMap((line) => line.split('; ')).map(factOf);
  return { name, plurals: plurals.split('/'), parties: parties?.split('/') ?? [], facts };
}

export const KINDS = THINGS.split('\n\n').map(kindOf);
export const PARTY_KINDS = PARTIES.split('\n\n').map(kindOf);
