import type { ReactNode } from "react";
import { Icon } from "../../components/icon.tsx";

interface Props {
  readonly label: string;
  readonly hint: string;
  readonly extensions: readonly string[];
  readonly file: File | undefined;
  readonly compact: boolean;
  readonly onPick: (file: File) => void;
}

export function FileDrop({ label, hint, extensions, file, compact, onPick }: Props): ReactNode {
  return (
    <label className={compact ? "drop compact" : "drop"}>
      {!compact && <Icon name="upload" />}
      <strong>{file?.name ?? label}</strong>
      <span className="muted">{file ? "Drop another file, or click, to replace it" : hint}</span>
      <input
        type="file"
        accept={extensions.join()}
        onChange={({ target }) => {
          if (target.files?.[0]) onPick(target.files[0]);
          // Otherwise the same file, corrected and picked again, would raise no event.
          target.value = "";
        }}
      />
    </label>
  );
}
