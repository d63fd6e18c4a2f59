// Chart.js with the parts that the pages use. It is a script of its own, which the others find as a global.
import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  Filler,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
} from "chart.js";
import zoom from "chartjs-plugin-zoom";

Chart.register(BarController, BarElement, LineController, LineElement, PointElement, CategoryScale, LinearScale);
Chart.register(Filler, Legend, Tooltip, zoom);
Object.assign(globalThis, { Chart });
