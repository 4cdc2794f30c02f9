// What pagers and forms say, in many languages. No list decides anything: each is one feature.
import { fold } from '../../support/fold.js';

/** Scripts that put no space between words, or that join endings to them. */
const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}\p{Script=Hangul}]/u;

/** A pattern for folded text. Phrases have commas between them, and `*` stands for any ending. */
function anyOf(list: string): RegExp {
  const phrases = list.split(',').map((phrase) => fold(phrase) + (phrase.endsWith('*') ? '\\S*' : ''));
  const spaced = phrases.filter((phrase) => !UNSPACED.test(phrase));
  const unspaced = phrases.filter((phrase) => UNSPACED.test(phrase));
  return new RegExp([`(?<![^ ])(?:${spaced.join('|')})(?![^ ])`, ...unspaced].join('|'));
}

export const NEXT = anyOf(
  `next, forward, weiter, nächste*, vor, vorwärts, suivant*, siguiente*, próxim*, seguinte*, seguente, successiv*, avanti,
  prossim*, volgende, verder, nästa, neste, næste, seuraava*, næsta, następn*, dalej, další, ďalš*, nasledu*, naslednj*,
  következő*, tovább, următo*, înainte, sljedeć*, sledeć*, sonraki, ileri, järgmi*, nākam*, kitas, toliau, següent*,
  hurrengo*, berikut*, selanjutnya, seterusnya, tiếp, trang sau, sau, susunod, след*, далее, дальше, вперёд, наступн*, далі,
  напред, επόμεν*, التالي*, بعدی, بعد, הבא, अगला, अगले, आगे, পরবর্তী, পরের, ถัดไป, ต่อไป, 次, 下一, 下页, 下頁, 后页, 後頁, 다음`,
);
export const PREVIOUS = anyOf(
  `prev, previous, back, zurück, vorherige*, vorige*, précédent*, retour, anterior*, precedent*, indietro, föregående, forrige,
  edelli*, poprzedni*, wstecz, předchozí, predchádz*, előző*, înapoi, prethodn*, önceki, geri, sebelum*, trước, пред*, назад,
  попередн*, προηγούμεν*, السابق*, قبلی, הקודם, पिछला, पिछले, পূর্ববর্তী, আগের, ก่อนหน้า, 前へ, 前の, 上一, 上页, 上頁, 前页, 이전`,
);
/** A list by date goes on with its older items. */
export const OLDER = anyOf(
  `older, earlier, ältere*, ancien*, antigu*, antig*, vecchi*, meno recenti, oudere*, äldre, eldre, ældre, vanhem*, starsz*,
  starší, régebbi, vechi, eski, lama, cũ hơn, стар*, ранее, раньше, παλαιότερ*, أقدم, 古い, 過去, 较早, 較舊, 更早`,
);
export const NEWER = anyOf(
  `newer, neuere*, récent*, recient*, nieuwere*, nyare, nyere, uudem*, nowsz*, novější, újabb, новые, новее, 新しい, 较新, 較新`,
);
export const FIRST_OR_LAST = anyOf(
  `first, last, end, start, oldest, erste*, letzte*, ende, anfang, premi*, derni*, fin, début, primer*, primeir*, prima, últim*,
  fine, inicio, eerste, laatste, sista, första, siste, sidste, viimei*, ostatni*, pierwsz*, posledn*, první, utolsó, son, ilk,
  terakhir, cuối, послед*, перв*, конец, начало, останн*, τελευταί*, الأخير*, אחרון, 最後, 最初, 末页, 尾页, 首页, 마지막, 처음, 맨끝`,
);
export const MORE = anyOf(
  `more, mehr, weitere*, plus, más, mais, altri, altro, meer, fler, flere, mer, lisää, więcej, více, viac, több, daha, lainnya,
  thêm, ещё, больше, більше, περισσότερα, المزيد, עוד, もっと, さらに, 更多, 더보기`,
);
export const LOAD = anyOf(
  `load, show, laden, anzeigen, charger, afficher, cargar, mostrar, carregar, carica, mostra, toon, visa, vis, pokaż, načíst,
  показать, загрузить, 加载, 表示`,
);
/** What a pager's link may say besides its direction. */
export const PAGE = anyOf(
  `page*, results, entries, posts, items, seite*, ergebnisse, beiträge, einträge, pagin*, résultats, articles, resultados,
  entradas, risultati, articoli, sida, side, sivu*, stron*, stran*, oldal*, sayfa*, halaman, trang, страниц*, сторінк*, записи,
  σελίδα, صفحة, الصفحة, עמוד, पृष्ठ, หน้า, ページ, 件, 页, 頁, 페이지`,
);
/** Other things that have a next one. */
export const ONE_THING = anyOf(
  `post, article, story, entry, product, item, image, photo, picture, slide, video, step, chapter, lesson, topic, thread,
  question, comment*, review*, episode, event, day, week, month, year, read, beitrag, artikel, bild, thema, produkt, monat, woche, schritt, produit,
  tag, jour, día, dia, giorno, dag, nap, день, mois, étape, artículo, entrada, producto, mes, articolo, prodotto, статья, запись, тема, товар, 記事, 篇, 章`,
);

export const SEARCH = anyOf(
  `search*, find, look up, lookup, looking for, keyword*, query, such*, durchsuch*, finden, stichwort*, recherch*, cherch*,
  trouver, mot clé, mots clés, busca*, busque*, pesquis*, procur*, cerca*, ricerca, zoek*, trefwoord, sök*, søg*, søk*, hae, haku*,
  etsi, leita, szuka*, wyszuk*, hled*, vyhled*, hľad*, vyhľad*, keres*, caut*, traži*, pretra*, išči, iskanje, ara, arama, otsi*,
  meklē*, ieško*, paieška, cari, pencarian, tìm, hanap*, поиск*, найти, иска*, пошук*, знайти, шука*, търс*, претра*, αναζήτηση,
  بحث, ابحث, البحث, جستجو, חיפוש, חפש, खोज*, খুঁজ*, অনুসন্ধান, ค้นหา, 検索, キーワード, 搜, 查找, 查询, 查詢, 关键, 검색`,
);
export const LOGIN = anyOf(
  `login, log in, log on, sign in, signin, sign up, signup, register, registration, password, username, user name, account,
  anmeld*, einloggen, benutzer*, passwort, registr*, connexion, identifiant, mot de passe, inscri*, iniciar sesión, usuario,
  contraseña, senha, entrar, accedi, inloggen, wachtwoord, logga in, zaloguj, přihl*, giriş, войти, вход, логин, пароль,
  регистр*, ログイン, 登録, 登录, 注册, 로그인`,
);
export const MAIL = anyOf(
  `email, e mail, mail, newsletter*, subscri*, unsubscribe, abonn*, courriel, correo, suscri*, boletín, iscri*, nieuwsbrief,
  nyhetsbrev, prenumer*, подпис*, рассылк*, почта, メール, 邮箱, 订阅, 이메일, 구독`,
);
/** What forms say that send a message, an order or someone's details. */
export const SENDING = anyOf(
  `comment*, reply, message, contact, feedback, send, your name, first name, last name, phone, cart, basket, checkout, buy,
  order, quantity, qty, coupon, voucher, promo, discount, donat*, pay, payment, book now, vote, captcha, kommentar*, nachricht,
  senden, absenden, warenkorb, bestell*, kaufen, gutschein*, envoyer, panier, command*, enviar, comentar*, carrito, comprar,
  pedido, invia, carrello, winkelwagen, koszyk*, отправить, коммент*, корзин*, купить, заказ*, телефон, 送信, カート, 购物车, 评论`,
);
/** What a form asks for when it finds a place, a date or a price, and not words. */
export const NARROWING = anyOf(
  `zip, zipcode, postcode, postal, plz, location, city, where, near, address, date, from, to, min, max, price, page, year, ort,
  ville, ciudad, город`,
);

// What authors call things in their markup, where words run together.
export const NAMED = {
  next: /next|forward|(?<![a-z])older|weiter|suivant|siguiente/,
  previous: /prev(?!iew|ent)|(?<![a-z])back(?!g)|newer|zurueck|preced|anterior/,
  end: /last(?!ic)|first|(?<![a-z])end|double/,
  right: /(?:arrow|arr|chevron|angle|caret|icon).?right|right.?(?:arrow|chevron)/,
  left: /(?:arrow|arr|chevron|angle|caret|icon).?left|left.?(?:arrow|chevron)/,
  more: /(?:load|show|view|see).?more|infinite/,
  pager: /pagin|pager|paging|page.?(?:nav|num|link|list|bar|item)|pages/,
  slides:
    /carousel|slide|swiper|slick|galler|lightbox|modal|popup|thumb|photo|image|zoom|scroll|calendar|date.?(?:picker|nav)|(?<![a-z])(?:owl|tabs?)(?![a-z])/,
  neighbour:
    /(?:post|article|entry|story|product).?nav|nav.?single|adjacent|(?:next|prev)[a-z]*.?(?:post|article|story)(?!s)/,
  comments: /comment|review/,
  current: /current|active|selected|(?<![a-z])(?:cur|on|now|this)(?![a-z])/,
  off: /disable|inactive/,
  search:
    /search|srch|such|busca|busq|cerca|rech|zoek|szuk|hled|keres|poisk|find|lookup|results|query|keyw|(?<![a-z])so[kg](?![a-z])/,
  query: /^(?:.*[^a-z])?(?:q|s|k|qs|qt|kw|wd|key|query|terms?|text|words?|keys|keywords?|phrase|what|search)[^a-z]*$/,
  login: /log.?[io]n|sign.?(?:in|up)|regist|passw|user|account|auth(?!or)/,
  mail: /mail|newsl|subscr/,
  sending:
    /comment|reply|contact|message|cart|basket|checkout|(?<![a-z])order(?!.?by|-\d)|qty|quant|coupon|promo|phone|captcha|donat/,
  narrowing: /zip|postal|postcode|locat|city|where|addr|price|(?<![a-z])(?:date|min|max|from|to|page|l)(?![a-z])/,
  header: /head|(?<![a-z])top|nav|menu|banner/,
  footer: /foot|bottom/,
  hidden: /(?<![a-z])(?:hidden|hide|none|honey\w*)(?![a-z])/,
  second: /mobile|advanced|filter|sticky/,
};
