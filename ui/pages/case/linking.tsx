import { createContext, type HTMLAttributes, type ReactNode, useContext, useRef, useState } from "react";

interface Linking {
  /** The item under the pointer or the focus, else the one last clicked. */
  readonly active?: string;
  /** Makes an element light up its item everywhere, and bring its evidence into view when clicked. */
  readonly linkTo: (id: string) => HTMLAttributes<HTMLElement>;
}

const Context = createContext<Linking>({ linkTo: () => ({}) });

export function useLinking(): Linking {
  return useContext(Context);
}

export function firstMark(root: Element, side: "reference" | "answer", id: string): Element | null {
  return root.querySelector(`.${side} [data-items~="${id}"]`);
}

/** Ties together the findings, the checklist, the reference and the answer inside it. */
export function Linked({ children }: { readonly children: ReactNode }): ReactNode {
  const root = useRef<HTMLDivElement>(null);
  const [pointed, point] = useState<string>();
  const [pinned, pin] = useState<string>();
  const linkTo: Linking["linkTo"] = (id) => ({
    onMouseEnter: () => point(id),
    onMouseLeave: () => point(undefined),
    onFocus: () => point(id),
    onBlur: () => point(undefined),
    onClick: () => {
      pin(pinned === id ? undefined : id);
      if (!root.current || pinned === id) return;
      const mark = firstMark(root.current, "answer", id) ?? firstMark(root.current, "reference", id);
      mark?.scrollIntoView({ block: "nearest" });
    },
  });
  return (
    <Context value={{ active: pointed ?? pinned, linkTo }}>
      <div ref={root} className="stack">
        {children}
      </div>
    </Context>
  );
}
