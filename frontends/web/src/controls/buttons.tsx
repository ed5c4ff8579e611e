import type { LucideIcon } from "lucide-preact";
import type { JSX } from "preact";
import type { Setting } from "../state/view";

interface ButtonProps {
  icon?: LucideIcon;
  label: string;
  keys?: string;
  class?: string;
  pressed?: boolean;
  disabled?: boolean;
  once?: boolean; // the second click of a double one is not meant
  onClick: () => void;
}

function attributes({
  pressed,
  disabled,
  once,
  onClick,
}: ButtonProps): JSX.ButtonHTMLAttributes<HTMLButtonElement> {
  return {
    type: "button",
    "aria-pressed": pressed,
    disabled,
    onClick: ({ detail }) => (!once || detail < 2) && onClick(),
  };
}

export function IconButton(props: ButtonProps): JSX.Element {
  const { icon: Icon, label, keys } = props;
  return (
    <button
      {...attributes(props)}
      class={`icon-button ${props.class ?? ""}`}
      aria-label={label}
      title={keys ? `${label} (${keys})` : label}
    >
      {Icon && <Icon size={18} aria-hidden />}
    </button>
  );
}

export function Button(props: ButtonProps): JSX.Element {
  const { icon: Icon, label } = props;
  return (
    <button {...attributes(props)} class={`button ${props.class ?? ""}`}>
      {Icon && <Icon size={16} aria-hidden />}
      <span>{label}</span>
    </button>
  );
}

type ChipProps = Pick<ButtonProps, "icon" | "label" | "class"> & { state: Setting<boolean> };

export function Chip({ state, ...rest }: ChipProps): JSX.Element {
  return (
    <Button
      {...rest}
      class={`chip ${rest.class ?? ""}`}
      pressed={state.value}
      onClick={() => state.set(!state.value)}
    />
  );
}
