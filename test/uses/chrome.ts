/** A page in the trimmings of a real site, whose words look like labels and values. */
export const sitePage = (
  title,
  main,
  lang = 'en-GB',
) => `<!doctype html><html lang="${lang}"><title>${title} | Site</title>
  <div>We use cookies. <a href="/privacy">Details</a> <button>Accept</button></div>
  <header><a href="/">Site</a><nav><a href="/c">Companies</a> <a href="/s">Salary guide</a> <a href="/h">Contact</a></nav></header>
  ${main}
  <footer>© 2026 Site Ltd. Contact: <a href="mailto:help@site.example">help@site.example</a></footer></html>`;
