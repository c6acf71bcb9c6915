// As much of HTMX as the scripts use. django-htmx serves it as a classic script.

declare const htmx: {
  ajax(verb: string, path: string, context?: Element | string | object): Promise<void>;
  swap(target: Element, html: string, how: { swapStyle: string; settleDelay?: number }): void;
  process(element: Element): void;
  trigger(element: Element | string, name: string, detail?: object): boolean;
};

interface HtmxRequest {
  elt: Element;
  target: Element;
  xhr: XMLHttpRequest;
  requestConfig: { formData: FormData };
}

interface DocumentEventMap {
  "htmx:confirm": CustomEvent<{ elt: Element; verb: string }>;
  "htmx:beforeSend": CustomEvent<HtmxRequest>;
  "htmx:beforeSwap": CustomEvent<HtmxRequest>;
  "htmx:afterSettle": CustomEvent<HtmxRequest>;
}
