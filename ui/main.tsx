import "./styles/base.css";
import "./styles/controls.css";
import "./styles/prose.css";
import "./styles/charts.css";
import "./styles/case.css";
import "./styles/compare.css";
import "./styles/review.css";
import "./styles/layout.css";
import { createRoot } from "react-dom/client";
import { App } from "./app.tsx";

const root = document.getElementById("root");
if (root) createRoot(root).render(<App />);
