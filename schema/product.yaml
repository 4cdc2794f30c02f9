type: Product
description: Something that a shop sells.
schemaOrg: [Product, ProductGroup, ProductModel, IndividualProduct, SomeProducts, Vehicle, Car]

identity: [[gtin], [_site, sku], [_site, name]]
needsAny: [[price], [availability], [gtin], [sku, brand]]
freshFor: 1d

fields:
  name:
    description: What the product is called.
    is: Text
    heading: true
    required: true
    label: [Product name]

  price:
    description: What it costs now, after any discount.
    is: Money
    schemaOrg: [offers, price, hasVariant.offers, product:sale_price, product:price, og:price]
    label: [Price, Sale price, Our price, Your price, Special price, Offer price, Deal price, Current price, Now,
            Current bid, Hinta, Cijena, Ár, Preț, Kaina, Hind, Τιμή, Ціна, السعر]

  sku:
    description: The shop's own code for it.
    is: Text
    schemaOrg: [sku, offers.sku, productID, identifier, product:retailer_item_id]
    match: '(?<![\p{L}\d])(?=[a-z._/-]{0,20}\d)[a-z\d](?:[a-z\d._/-]| (?=\d{2,4}\b)(?<=\b\d{2,4} )){1,40}[a-z\d](?![\p{L}\d])'
    label: [SKU, Product code, Item number, Item no, Item code, Item ID, 'Item #', Article number, Article no, Art no,
            Product ID, Product number, Product no, Stock code, Stock number, Catalogue number, Catalog number,
            Listing ID, Post ID, Ad ID, Web ID, Style number, ASIN, Reference, Ref, Art, Code, Tuotenumero, Tuotekoodi,
            Cikkszám, Cod produs, Šifra, Kods, Kodas, Tootekood, Κωδικός, Код товару, Mã sản phẩm]

  brand:
    description: Who makes it.
    is: Text
    schemaOrg: [brand, manufacturer]
    label: [Brand, Manufacturer, Márka]

  gtin:
    description: The number of its bar code (EAN, UPC or ISBN-13).
    is: Text
    schemaOrg: [gtin, gtin13, gtin12, gtin14, gtin8, offers.gtin13, offers.gtin, ean, upc]
    match: '(?<![\d.-])(?:\d{12,14}|\d{8})(?![\d-])'
    label: [GTIN, EAN, UPC, Barcode, Bar code, ISBN-13]

  availability:
    description: Whether it can be bought now.
    schemaOrg: [offers.availability, offers.offers.availability, availability, hasVariant.offers.availability]
    label: [Availability, Stock, Stock status]
    values:
      IN_STOCK:
        [In stock, Available, Low stock, Left in stock, Limited availability, Online only, In store only, Pre-order,
         Add to cart, Add to basket, Add to bag, Add to trolley, Add to shopping bag, Add to shopping cart,
         Add to my bag, Add to your basket, Add to my basket, Add to my cart, Buy now, Buy it now, Buy, Order now, Place bid, Bid now,
         Ready to ship, Make an offer, Contact seller, Contact the seller, Anbieter kontaktieren, Erhältlich,
         Auf Lager, Lieferbar, Verfügbar, Vorrätig, In den Warenkorb, In den Einkaufswagen, Zum Warenkorb hinzufügen,
         Jetzt kaufen, Sofort kaufen, Bieten, Enchérir, Pujar, En stock, Disponible, Ajouter au panier, Acheter, Añadir al carrito,
         Añadir a la cesta, Agregar al carrito, Agregar al carro, Comprar, Disponibile, Disponibilità immediata,
         Aggiungi al carrello, Acquista, "Fai un'offerta", Compra, Em stock, Em estoque, Disponível, Adicionar ao carrinho,
         Adicionar ao cesto, Op voorraad, In winkelwagen, In winkelmand, In winkelmandje, I lager, På lager,
         Lägg i varukorg, Lägg i varukorgen, Læg i kurv, Legg i handlekurv, Köp, Køb, Kjøp, Varastossa, Lisää ostoskoriin,
         Dostępny, W magazynie, Do koszyka, Kup teraz, Skladem, Na sklade, Do košíku, Do košíka, Koupit, Raktáron, Kosárba,
         În stoc, Adaugă în coș, Na zalihi, Dostupno, U košaricu, Kupi, V košarico, Na zalogi,
         Dobavljivo, U korpu, Pievienot grozam, Ielikt grozā,
         Į krepšelį, Lisa ostukorvi, Stokta, Sepete ekle, Διαθέσιμο, Στο καλάθι, В наличии, В корзину, Купить,
         В наявності, Купити, В наличност, Купи, 在庫あり, カートに入れる, カートに追加, 有货, 加入购物车, 立即购买, 加入購物車,
         구매하기, 바로구매, 장바구니 담기, Mua ngay, Thêm vào giỏ, Beli sekarang, متوفر, أضف إلى السلة]
      OUT_OF_STOCK:
        [Out of stock, Sold out, Unavailable, Currently unavailable, Not available, No longer available, Not in stock,
         Discontinued, Listing has ended, Bidding has ended, Auction has ended, oos, 0 in stock, When back in stock,
         Ausverkauft, Nicht verfügbar, Nicht mehr verfügbar, Nicht lieferbar, Nicht auf Lager, Nicht vorrätig, Vergriffen,
         Épuisé, Rupture de stock, Indisponible, Non disponible, Plus disponible, Agotado, Sin stock, No disponible,
         Esaurito, Non disponibile, Esgotado, Indisponível, Sem stock, Fora de estoque, Uitverkocht, Niet op voorraad,
         Niet leverbaar, Slutsåld, Slut i lager, Udsolgt, Utsolgt, Ikke på lager, Loppuunmyyty, Niedostępny, Wyprzedane,
         Brak w magazynie, Vyprodáno, Není skladem, Nedostupné, Elfogyott, Stoc epuizat, Indisponibil, Rasprodano,
         Nije dostupno, Ni na zalogi, Nav pieejams, Tükendi, Stokta yok, Εξαντλήθηκε, Нет в наличии, Нет в продаже, Распродано,
         Немає в наявності, Изчерпан, 在庫切れ, 在庫なし, 売り切れ, 缺货, 无货, 품절, Hết hàng, غير متوفر]
