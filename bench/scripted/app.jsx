// The scripted site's front end: every page is an empty shell that asks for its data and draws it.
import { render } from 'preact';
import { useEffect, useState } from 'preact/hooks';

function Page() {
  const [page, setPage] = useState();
  useEffect(() => {
    fetch(`/api${location.pathname}`)
      .then((response) => response.json())
      .then(setPage, reportError);
  }, []);
  if (!page) return <p>Загрузка…</p>;
  return (
    <main>
      <article>
        <h1>{page.title}</h1>
        <img src={`/images${location.pathname}.png`} alt="" />
        {page.paragraphs.map((text) => (
          <p key={text}>{text}</p>
        ))}
      </article>
      <ul>
        {page.links.map(({ href, title }) => (
          <li key={href}>
            <a href={href}>{title}</a>
          </li>
        ))}
      </ul>
    </main>
  );
}

render(<Page />, document.getElementById('app'));
