// A capitalised tag is a variable, a lower-case one is not, and every element is a call of the factory.
declare namespace React {
  namespace JSX {
    type Element = string;
    interface IntrinsicElements {
      [tag: string]: object;
    }
  }
}

type Tag = string | ((props: object | null) => string);

const factory = {
  createElement: (tag: Tag, props: object | null, ...children: unknown[]) =>
    typeof tag === 'string' ? `<${tag} ${JSON.stringify(props)}>${children.join('')}` : tag(props),
};

function target(React: typeof factory, Badge: () => string): string {
  const plain = 'title';
  const span = 2;
  const parts = { Badge };
  return (
    <span span={span} hidden={true}>
      {plain} isn't http://example.com <Badge /> <parts.Badge></parts.Badge>
    </span>
  );
}

console.log(target(factory, () => 'new'));
