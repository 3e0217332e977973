import { DependencesSection } from './dependences/section.js';
import { roving } from './keys.js';
import { LandscapeSection } from './landscape/section.js';
import { LossMapSection } from './loss-map.js';
import { SearchesSection } from './searches/section.js';
import { useKept, useOpening } from './store.js';

const SECTIONS = {
  Landscape: LandscapeSection,
  'Loss map': LossMapSection,
  Searches: SearchesSection,
  Dependences: DependencesSection,
};
type Name = keyof typeof SECTIONS;

/** One section at a time. Only the one in sight is computed. */
export function Sections() {
  const { hasGradients } = useOpening();
  const names = (Object.keys(SECTIONS) as Name[]).filter((name) => hasGradients || name !== 'Landscape');
  const [wanted, setWanted] = useKept<Name>('section', 'Landscape');
  const chosen = names.includes(wanted) ? wanted : names[0]!;
  const Section = SECTIONS[chosen];
  return (
    <div class="sections">
      <div role="tablist" aria-label="Why the model answers so" onKeyDown={roving()}>
        {names.map((name) => (
          <button
            key={name}
            role="tab"
            aria-selected={name === chosen}
            tabIndex={name === chosen ? 0 : -1}
            onFocus={() => setWanted(name)}
          >
            {name}
          </button>
        ))}
      </div>
      <div role="tabpanel" aria-label={chosen}>
        <Section />
      </div>
    </div>
  );
}
