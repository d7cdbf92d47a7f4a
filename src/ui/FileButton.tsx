import { type ReactNode, useRef } from 'react';
import { Button, type ButtonProps } from './Button';

interface FileButtonProps extends ButtonProps {
  /** The attributes of the hidden file input. */
  picker?: { multiple?: boolean; webkitdirectory?: ''; 'aria-label'?: string };
  onFiles: (files: [File, ...File[]]) => void;
}

export function FileButton({ picker, onFiles, ...button }: FileButtonProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);

  function take(target: HTMLInputElement): void {
    const [first, ...others] = target.files ?? [];
    // Otherwise the same file could not be chosen again once it has been mended.
    target.value = '';
    if (first) onFiles([first, ...others]);
  }

  return (
    <>
      <Button {...button} onClick={() => input.current?.click()} />
      <input ref={input} type="file" hidden {...picker} onChange={({ target }) => take(target)} />
    </>
  );
}
