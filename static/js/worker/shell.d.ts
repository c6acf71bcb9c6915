/** Written above the worker by apps/board/offline/views.py. */
declare const SHELL: { version: string; today: string; player: string; files: string[] };
