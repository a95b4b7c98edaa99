// The words that are needed before any reply. Naming them keeps the others out of the script that every page loads.

import {
  button,
  close,
  error,
  errorAdvice,
  errorDetails,
  errorOffline,
  forget,
  hint,
  keyClose,
  keyMove,
  keyOpen,
  loading,
  placeholder,
  recent,
  retry,
  suggested,
} from "./strings/en.json";

export const frameStrings = {
  button,
  close,
  error,
  errorAdvice,
  errorDetails,
  errorOffline,
  forget,
  hint,
  keyClose,
  keyMove,
  keyOpen,
  loading,
  placeholder,
  recent,
  retry,
  suggested,
};
