import './style.css';
import { render } from 'preact';
import { useEffect } from 'preact/hooks';
import { Edits } from './finding/edits.js';
import { Footer } from './finding/footer.js';
import { Headline, Notes } from './finding/headline.js';
import { Verdicts } from './finding/verdicts.js';
import { Sections } from './sections.js';
import { keep, kept, StoreContext, useConnection, useStore } from './store.js';

function Page() {
  const store = useConnection();
  return (
    store && (
      <StoreContext.Provider value={store}>
        <Inspector key={store.state.id} />
      </StoreContext.Provider>
    )
  );
}

function Inspector() {
  const { id, opening } = useStore().state;
  useEffect(() => {
    const place = kept('scroll') as { id: string; top: number } | undefined;
    scrollTo(0, place?.id === id ? place.top : 0);
    window.onscroll = () => keep('scroll', { id, top: scrollY });
  }, [id]);
  return (
    <main>
      <Headline />
      <Verdicts />
      <Edits />
      <Notes />
      {opening?.data && <Sections />}
      <Footer />
    </main>
  );
}

render(<Page />, document.body.appendChild(document.createElement('div')));
