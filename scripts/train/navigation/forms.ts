// Made-up pages of small forms, of which one or none is a search.
import type { Case } from '../case.js';
import { some } from '../made-up/words.js';
import type { Random } from '../random.js';

const ORIGIN = 'https://made-up.example';

const from = (random: Random, list: string) => random.pick(list.split(','));

function input(random: Random, name: string, label: string, type = 'text'): string {
  const tag = (more = '') => `<input type="${type}" name="${name}"${more}>`;
  return random.pick([
    tag(),
    tag(` placeholder="${label}"`),
    tag(` placeholder="${label}"`),
    `<label>${label} ${tag()}</label>`,
    `<label for="${name}">${label}</label>${tag(` id="${name}"`)}`,
    `${label}: ${tag()}`,
  ]);
}

function form(random: Random, action: string, method: string, fields: string, button: string, name = ''): string {
  const press = random.pick([`<button>${button}</button>`, `<input type="submit" value="${button}">`]);
  return `<form action="${action}" method="${method}" class="${random.chance(0.4) ? name : ''}">${fields}${button && press}</form>`;
}

function searchForm(random: Random) {
  const word = from(random, 'Search,Search,Search,Find,Suchen,Rechercher,Buscar,Cerca,Zoeken,Szukaj,Поиск,検索,搜索');
  const thing = from(random, 'title,name,author,city,isbn,thing,product,job');
  const isPlain = random.chance(0.65);
  const field = isPlain ? from(random, 'q,q,q,s,query,search,keyword,keywords,term,text,k') : thing;
  const action = from(random, '/search,/search,/find,/,/results,/books,/catalogue,/index.php,/contact,/account/login');
  const method = random.chance(0.2) ? 'POST' : 'GET';
  const box = input(
    random,
    field,
    isPlain ? word : random.pick([thing, `${word} ${thing}`]),
    random.chance(0.25) ? 'search' : 'text',
  );
  const beside = random.pick([
    ...['', '', '', '', '<input type="hidden" name="lang" value="en">'],
    '<select name="in"><option>All<option>New</select>',
    input(random, from(random, 'location,where,zip,max_price'), 'Where'),
  ]);
  const trap = random.chance(0.1)
    ? random.pick(['<p class="hidden"><input name="site"></p>', '<input name="url" tabindex="-1">'])
    : '';
  const button = random.pick([
    word,
    word,
    word,
    ...(isPlain || method === 'GET' ? ['Go'] : []),
    ...(isPlain ? [''] : []),
  ]);
  return {
    html: form(random, action, method, trap + box + beside, button, 'search'),
    search: { method, action: ORIGIN + action, field },
  };
}

type Other = [actions: string, fields: string, labels: string, buttons: string];

/** One text input each, since a form with a password, an email input or a text area is never offered. */
const OTHERS: Other[] = [
  [
    '/login,/session,/account',
    'user,username,login,id',
    'Username,Benutzername,Account',
    'Log in,Sign in,Continue,Anmelden',
  ],
  [
    '/subscribe,/newsletter,/join,/',
    'email,address,e,EMAIL',
    'Your email,you@example.com,E-Mail,Newsletter',
    'Subscribe,Sign up,Go,OK,Join',
  ],
  [
    '/signup,/register,/users',
    'name,nick,first_name',
    'Your name,Choose a username',
    'Sign up,Register,Create account',
  ],
  [
    '/comment,/comments,/post',
    'comment,text,body,message,q',
    'Comment,Your message,Reply',
    'Post,Send,Add comment,Senden',
  ],
  [
    '/cart,/cart/add,/order,/checkout',
    'qty,quantity,amount,n,s',
    'Quantity,Menge',
    'Add to cart,Buy,Order,Kaufen,Place order',
  ],
  ['/cart,/redeem,/basket', 'code,coupon,voucher', 'Coupon,Promo code,Gift card', 'Apply,Redeem,OK'],
  ['/list,/', 'page,p', 'Page,Go to page', 'Go'],
  [
    '/account/recover,/unsubscribe',
    'email,user,q',
    'Email or username,Your email',
    'Find my account,Reset password,Unsubscribe',
  ],
  ['/alerts,/subscribe', 'email,mail', 'Your email', 'Save this search,Email me this search'],
  ['/callback,/contact', 'phone,name', 'Phone,Your name', 'Call me,Send'],
];

function otherForm(random: Random, [actions, fields, labels, buttons]: Other): string {
  const action = from(random, actions);
  const own = input(random, from(random, fields), from(random, labels));
  const second = random.chance(0.25) ? input(random, from(random, 'name,city,address'), 'Name') : '';
  return form(
    random,
    action,
    random.chance(0.75) ? 'post' : 'get',
    own + second,
    from(random, buttons),
    action.slice(1),
  );
}

export function formsCase(random: Random): Omit<Case, 'id' | 'type'> {
  const own = random.chance(0.6) ? searchForm(random) : undefined;
  const others = some(random, OTHERS, own ? 0 : 1, 3).map((other) => otherForm(random, other));
  const placed = random.shuffled([...others, own?.html ?? '']).map((html) => {
    const tag = from(random, 'div,div,div,header,aside,footer');
    return `<${tag}>${html}</${tag}>`;
  });
  return {
    html: `<html><body>${placed.join('')}`,
    url: `${ORIGIN}/`,
    expect: { search: own ? { oneOf: [own.search] } : { absent: true } },
  };
}
