// The script inside an audit's report.html: it filters the functions, and shows them a page at a time.
import './style.css';

const filters = document.querySelector('#filters')!;
const more = document.querySelector<HTMLButtonElement>('#more')!;
const rows = [...document.querySelectorAll<HTMLElement>('#functions > details')];
const page = Number(more.dataset.page);
let texts: string[] | undefined;
let shown = page;

function searchedText(row: Element): string {
  const parts = [...row.querySelectorAll('summary > *, ins')];
  return parts.map(({ textContent }) => textContent.toLowerCase()).join(' ');
}

function update(): void {
  const wanted = filters.querySelector('input')!.value.trim().toLowerCase();
  const choices = [...filters.querySelectorAll('select')].filter(({ value }) => value);
  if (wanted) texts ??= rows.map(searchedText);
  let matches = 0;
  rows.forEach((row, i) => {
    const isMatch =
      (!wanted || texts![i]!.includes(wanted)) &&
      choices.every(({ name, value }) => row.dataset[name]!.split(' ').includes(value));
    row.toggleAttribute('hidden', !isMatch || ++matches > shown);
  });
  const counts = [Math.min(shown, matches), matches].map((count) => count.toLocaleString('en'));
  filters.querySelector('output')!.value = counts.join(' of ');
  more.hidden = matches <= shown;
}

filters.addEventListener('input', () => {
  shown = page;
  update();
});
more.addEventListener('click', () => {
  shown *= 2;
  update();
});
update();
