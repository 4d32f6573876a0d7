import type { ReactNode } from "react";
import { Icon, type IconName } from "./icon.tsx";

interface Props {
  readonly headline: string;
  readonly tone: string;
  readonly icon: IconName;
  readonly figure?: { readonly value: string; readonly unit: string; readonly meaning: string };
  readonly children: ReactNode;
}

/** The verdict that opens a page. */
export function Banner({ headline, tone, icon, figure, children }: Props): ReactNode {
  return (
    <section className={`verdict ${tone}`}>
      <span className="seal">
        <Icon name={icon} />
      </span>
      <div>
        <h2>{headline}</h2>
        {children}
      </div>
      {figure && (
        <p className="figure" title={figure.meaning}>
          <strong>{figure.value}</strong> {figure.unit}
        </p>
      )}
    </section>
  );
}
