import { Empty, type Play, Section, view } from "../kit/index.ts";

function Characters() {
  const characters = Object.entries(view.value.characters);
  return (
    <Section title="Characters">
      <ul class="list">
        {characters.map(([id, { name, hurt }]) => (
          <li key={id}>
            <span class="grow">{name}</span>
            <span class="muted">{hurt}</span>
          </li>
        ))}
      </ul>
    </Section>
  );
}

function Encounter() {
  const { encounter } = view.value;
  if (!encounter) return <Empty icon="swords">No encounter is running.</Empty>;
  return <Section title={encounter.name}>Round {encounter.round}</Section>;
}

export const play: Play = { Characters, Encounter, amendForms: {} };
