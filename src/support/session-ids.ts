/** The parameters in which web frameworks carry a session. */
const SESSION =
  /^(?:jsessionid|jservsessionid\w*|phpsess(?:ion)?id|aspsessionid\w*|asp\.net_sessionid|cfid|cftoken|oscsid|zenid|xtcsid|cgisessid|force_sid)$/i;
/** These may as well name a thing, such as a session of a conference, so only a long token counts. */
const PERHAPS_SESSION = /^(?:s|(?:[a-z]{1,20}[-_])?(?:sid|sess(?:ion)?(?:[-_]?(?:id|key|token))?))$/i;
const TOKEN = /^(?=.*\d)(?=.*[a-z])(?=.*[a-z\d]{12})[\w.%!-]{16,200}$/i;
/** ASP.NET's sessions without cookies: `/(S(lit3py55t21z5v55vlm25s55))/`. */
const SESSION_FOLDER = /\/\((?:[A-Z]\([\w-]+\))+\)(?=\/)/;

/** An address without the id of a session, which is new with every visit. */
export function withoutSessionId(address: string): string {
  const [, path = '', query = '', fragment = ''] = /^([^?#]*)\??([^#]*)(.*)$/.exec(address) ?? [];
  const place = path
    .replace(SESSION_FOLDER, '')
    .replace(/;([^;/]*)/g, (whole, parameter) => (isSession(parameter) ? '' : whole));
  const rest = query.split(/[&;]/).filter((parameter) => parameter && !isSession(parameter));
  return place + (rest.length > 0 ? `?${rest.join('&')}` : '') + fragment;
}

/** Whether a parameter of this name is sometimes a session's id. */
export const mayBeSession = (name: string): boolean => PERHAPS_SESSION.test(name);

function isSession(parameter: string): boolean {
  const [name = '', value = ''] = parameter.split('=', 2);
  return SESSION.test(name) || (PERHAPS_SESSION.test(name) && TOKEN.test(value));
}
