'use client';
import { loadJoysim } from 'joysim';
import { useEffect, useState } from 'react';
import { dropBall } from '../drop.js';

export function InBrowser() {
  const [text, setText] = useState(null);
  useEffect(() => {
    loadJoysim().then(dropBall, String).then(setText);
  }, []);
  return <output id="page">{text}</output>;
}
