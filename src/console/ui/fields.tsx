import type { JSX } from 'hono/jsx/jsx-runtime';

interface FieldProps {
  label: string;
  name: string;
  value: string | undefined;
}

export function TextField({
  label,
  name,
  value,
  hint,
  wide,
}: FieldProps & { hint?: string; wide?: boolean }): JSX.Element {
  return (
    <label class={wide ? 'wide' : undefined}>
      {label}
      <input name={name} value={value} placeholder={hint} autocomplete="off" autocapitalize="none" />
    </label>
  );
}

export function Choice({
  label,
  name,
  value,
  options,
}: FieldProps & { options: readonly (readonly [value: string, text: string])[] }): JSX.Element {
  return (
    <label>
      {label}
      <select name={name}>
        {options.map(([option, text]) => (
          <option value={option} selected={option === value}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

export function TokenField({ label }: { label: string }): JSX.Element {
  return (
    <label>
      {label}
      <input type="password" name="token" required autocomplete="current-password" />
    </label>
  );
}
