import type { ComponentChildren } from "preact";

interface SectionProps {
  title: string;
  /** On a page of its own, where no dialog's title stands above it. */
  onPage?: boolean;
  children: ComponentChildren;
}

export function Section({ title, onPage, children }: SectionProps) {
  const Heading = onPage ? "h2" : "h3";
  return (
    <section class="stack" aria-label={title}>
      <Heading>{title}</Heading>
      {children}
    </section>
  );
}
