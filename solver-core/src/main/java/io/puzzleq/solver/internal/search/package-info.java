/**
 * The search for the shortest of a board's solutions. {@link FewestPressesSearch} is its entry point.
 *
 * <p>The solutions form a coset of the kernel: one <i>base</i> solution plus any sum of quiet patterns, which are sets of
 * presses that change nothing. The classes here use these terms.
 *
 * <ul>
 *   <li>A <i>direction</i> is one quiet pattern of a basis.
 *   <li>A <i>choice</i> is a bit mask of the directions to add to the base, and so stands for one solution.
 *   <li>A cell's <i>signature</i> is the bit mask of the directions that press it. A choice flips the cell if the two masks
 *       have an <i>odd overlap</i>, which is an odd number of bits in common.
 *   <li>The <i>weight</i> of a solution is its number of presses, and to <i>weigh</i> it is to count them.
 * </ul>
 */
@NullMarked
package io.puzzleq.solver.internal.search;

import org.jspecify.annotations.NullMarked;
